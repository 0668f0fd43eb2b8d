//! Seeded programs of loops, calls and arithmetic, whose values cross the limits of native code.

use rand_mt::Mt;

use super::native_code;
use crate::listing::SavedFile;
use crate::machine::{Settings, load};

const WHOLE: &str = "0 1 1 2 2 3 5 7 (-1) (-3)";
const AWKWARD: &str =
    ".5 .1 (-2.5) 1E-30 32767 16777215 281474976710655 999999999999999 1E30 (-32768)";

struct Generator {
    random: Mt,
    is_full: bool,
    /// One constant in so many is awkward.
    calm: u32,
    loops: u32,
}

impl Generator {
    fn below(&mut self, bound: u32) -> u32 {
        self.random.next_u32() % bound
    }

    fn one_of(&mut self, choices: &'static str) -> &'static str {
        let choices: Vec<_> = choices.split(' ').collect();
        choices[self.below(choices.len() as u32) as usize]
    }

    fn subscript(&mut self) -> String {
        match (self.below(8), self.is_full) {
            (0, _) => self.variable().to_owned(),
            (1..4, true) => format!("MOD({},5)", self.variable()),
            (1..4, false) => format!("{} AND 3", self.variable()),
            _ => self.one_of("i j 2 i+1").to_owned(),
        }
    }

    fn variable(&mut self) -> &'static str {
        match self.is_full {
            true => self.one_of("a b c d"),
            false => self.one_of("a b c% d% a b e#"),
        }
    }

    fn place(&mut self) -> String {
        match self.below(8) {
            0 => format!("v({})", self.subscript()),
            1 => format!("m({},{})", self.subscript(), self.subscript()),
            _ => self.variable().to_owned(),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.below(5) {
                0 | 1 if self.below(self.calm) == 0 => self.one_of(AWKWARD).to_owned(),
                0 | 1 => self.one_of(WHOLE).to_owned(),
                2 => self.one_of("i j").to_owned(),
                _ => self.place(),
            };
        }
        let [a, b] = [0; 2].map(|_| {
            let depth = self.below(depth);
            self.expression(depth)
        });
        let form = self.one_of(match self.is_full {
            true => {
                "(A+B) (A+B) (A-B) (A-B) A*B (A*B+i*j) (j-A*B) (A/B) (-A) INT(A) ABS(A) SQR(A) (A)^2 MOD(A,B) \
                 MOD(A,7) MAX(A,B) MIN(A,B) f(A,B) sum(MOD(A,4)) fib(MOD(A,5)) g(A) LEN(s$) POS(s$,STR$(j)) POS(t$,s$(1:1),A) \
                 ORD(s$(j:j)) SGN(A) ANGLE(A,B) INT(RND*3)"
            }
            false => {
                "(A+B) (A+B) (A-B) (A-B) A*B (A/B) (-A) INT(A) ABS(A) SQR(A) (A<B) (A>=B) (A=B) (A\\B) \
                 (A_MOD_B) (A_AND_B) (A_OR_B) (A_XOR_B) FNF(A) LEN(s$) SGN(A) INT(RND*3) ASC(MKS$(A))"
            }
        });
        let is_operand = |at: usize| {
            !form[at + 1..].starts_with(char::is_alphabetic)
                && !form[..at].ends_with(char::is_alphabetic)
        };
        let part = |(at, character): (usize, char)| match character {
            'A' if is_operand(at) => a.clone(),
            'B' if is_operand(at) => b.clone(),
            '_' => " ".to_owned(),
            other => other.to_string(),
        };
        form.char_indices().map(part).collect()
    }

    fn condition(&mut self) -> String {
        [
            self.expression(1),
            self.one_of("< <= = <> > >=").to_owned(),
            self.expression(0),
        ]
        .concat()
    }

    fn assignment(&mut self) -> String {
        let depth = self.below(3);
        format!("LET {}={}", self.place(), self.expression(depth))
    }

    fn block(&mut self, depth: u32) -> String {
        (0..=self.below(3))
            .map(|_| self.statement(depth) + "\n")
            .collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        match (self.below(if depth == 0 { 8 } else { 12 }), self.is_full) {
            (0, _) => format!(
                "IF {} THEN {} ELSE {}",
                self.condition(),
                self.assignment(),
                self.assignment()
            ),
            (1, true) if self.below(3) == 0 => {
                format!("CALL tree(2,({}),1,{})", self.expression(1), self.place())
            }
            (1, true) => format!(
                "CALL {}({},{})",
                self.one_of("mix mix down"),
                self.place(),
                self.expression(0)
            ),
            (1, false) => self
                .one_of("GOSUB_9000 GOSUB_9010 GOSUB_9030")
                .replace('_', " "),
            (2, true) => {
                let form = self.one_of(
                    "LET_s$=s$(2:5)&STR$(i) LET_t$=t$&STR$(#)&s$ LET_s$=CHR$(#)&MID$(t$,i,#) \
                     LET_t$=LEFT$(t$,#)&RIGHT$(s$,j) IF_s$(i:#)<t$(j:j)_THEN_LET_a=a+1 \
                     LET_t$=SUBSTR$(t$&t$,#,300)",
                );
                form.replace('_', " ").replace('#', &self.expression(1))
            }
            (2, false) => "s$=MID$(s$,2,4)+STR$(i)".to_owned(),
            (8 | 9, _) => {
                self.loops += 1;
                let kind = if self.is_full { "" } else { self.one_of("! %") };
                let name = format!("k{}{kind}", self.loops);
                let range = self.one_of(
                    "0_TO_4 4_TO_0_STEP_-1 0_TO_2_STEP_.5 0_TO_2.5 i_TO_j_STEP_j-i+1 3_TO_1",
                );
                format!(
                    "FOR {name}={}\nj={name}\n{}NEXT {name}",
                    range.replace('_', " "),
                    self.block(depth - 1)
                )
            }
            (10, true) => format!(
                "IF {} THEN\n{}END IF",
                self.condition(),
                self.block(depth - 1)
            ),
            (11, true) => format!("w=0\nDO WHILE w<3\nw=w+1\n{}LOOP", self.block(0)),
            (10 | 11, false) => format!("w=0\nWHILE w<3\nw=w+1\n{}WEND", self.block(0)),
            _ => self.assignment(),
        }
    }

    fn full_basic(&mut self, arithmetic: &str) -> String {
        let body = [0; 3].map(|_| self.block(2)).concat();
        format!(
            "OPTION ARITHMETIC {arithmetic}
            DIM v(0 TO 5), m(-1 TO 5, 0 TO 6)
            DEF f(x,y)=x-y+a
            FUNCTION sum(n)
              IF n<1 THEN LET sum=b ELSE LET sum=n+sum(n-1)
            END FUNCTION
            FUNCTION fib(n)
              IF n<2 THEN LET fib=n*c ELSE LET fib=fib(n-1)+2*fib(n-2)
            END FUNCTION
            DEF g(x)=f(x,x*x)/f(b,v(j))
            SUB mix(x,y)
              LET x=y-x
              LET y=a+1
            END SUB
            SUB down(x,y)
              LOCAL own
              LET level=level+1
              LET own=x+1
              IF level<3 THEN CALL across(own,x)
              LET x=own-y
              LET level=0
            END SUB
            SUB tree(n,x,y,total)
              IF n>0 THEN CALL tree(n-1,y,x,total)
              LET total=total+x*sum(n)
            END SUB
            SUB across(x,y)
              CALL down(y,x)
            END SUB
            HANDLER count
              LET errors=errors+EXTYPE
              LET a,b,c,d=i
              CONTINUE
            END HANDLER
            WHEN EXCEPTION USE count
            DO
            FOR i=0 TO 4
            {body}NEXT i
            PRINT a;b;ORD(PACKDBL$(c)(8:8))
            LOOP
            END WHEN
            END"
        )
    }

    fn gw_basic(&mut self) -> String {
        let body = [0; 3].map(|_| self.block(2)).concat();
        let numbered = |(line, text)| format!("{line} {text}\n");
        let body: String = (100..).zip(body.lines()).map(numbered).collect();
        format!(
            "10 DIM v(5),m(5,6):DEF FNF(x)=x-a:ON ERROR GOTO 9900
            20 FOR i=0 TO 4
            {body}8000 NEXT i:GOTO 20
            9000 a=b-a:RETURN
            9010 FOR q=1 TO 3:IF q>j THEN RETURN
            9020 NEXT:RETURN
            9030 GOSUB 9000:GOSUB 9010:RETURN
            9900 errors=errors+ERR:a=i:b=1:c%=2:RESUME NEXT\n"
        )
    }
}

fn agree(is_full: bool, write: impl Fn(&mut Generator) -> String) {
    let scale = std::env::var("TYPEIN_DIFFERENTIAL_SCALE").map_or(1, |it| it.parse().unwrap());
    for seed in 0..8 * scale {
        let mut generator = Generator {
            random: Mt::new(seed),
            is_full,
            calm: 2 << (seed % 4 * 2),
            loops: 0,
        };
        let listing = write(&mut generator).replace("\n            ", "\n");
        let loaded = load(
            &[SavedFile::new("a.bas", listing.as_bytes())],
            &Settings::default(),
        );
        assert!(loaded.is_ok(), "{listing}\n{:?}", loaded.err());
        native_code::compare(listing.as_bytes());
    }
}

#[test]
fn native_arithmetic_agrees() {
    agree(true, |generator| generator.full_basic("NATIVE"));
}

#[test]
fn decimal_arithmetic_agrees() {
    agree(true, |generator| generator.full_basic("DECIMAL"));
}

#[test]
fn a_loop_longer_than_one_compilation_agrees() {
    let lines: String = (0..120)
        .map(|n| format!("IF a>{n} THEN LET a=a-{n} ELSE LET a=a+i\n"))
        .collect();
    native_code::compare(format!("DO\nLET i=i+1\n{lines}LOOP\nEND").as_bytes());
}

#[test]
fn gw_basic_agrees() {
    agree(false, Generator::gw_basic);
}
