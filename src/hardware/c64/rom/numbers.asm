; BASIC's numbers. The machine itself plays the routines that calculate: their addresses stay empty.

; Prints the unsigned number in A (high) and X (low). Each digit is counted out by subtraction.
        +entry $bdcd
!zone print_number
.high    = MANTISSA
.low     = MANTISSA+1
.started = MANTISSA+2
        jmp .print
        +entry $bdd1, .stored           ; the number is in MANTISSA already

        * = $b000
.print  sta .high
        stx .low
.stored ldx #0
        stx .started
.digit  ldy #0
.count  lda .low
        cmp .powers_low,x
        lda .high
        sbc .powers_high,x
        bcc .show
        sta .high
        lda .low
        sbc .powers_low,x
        sta .low
        iny
        bne .count
.show   tya
        ora .started
        beq .skip                       ; a leading zero
        ora #'0'
        jsr CHROUT
        lda #'0'
        sta .started
.skip   inx
        cpx #4
        bne .digit
        lda .low
        ora #'0'
        jmp CHROUT

.powers_low  !byte <10000, <1000, <100, <10
.powers_high !byte >10000, >1000, >100, >10

; RND: leaves a fraction in the floating-point accumulator. If that was negative, it seeds the
; sequence; if zero, the timer does. At $e09a the flags stand for its sign.
        +entry $e097
!zone random
.bits = RANDOM_STATE+1
        jsr .sign
        +at $e09a
        bmi .seed
        bne .stir
        lda CIA1+TIMER_A
        sta .bits
        lda CIA1+TIMER_A+1
        sta .bits+1
        jmp .stir

.seed   ldx #4
-       lda EXPONENT,x
        sta RANDOM_STATE,x
        dex
        bpl -

.stir   ldy #32                         ; steps of a 32-bit feedback shift register
.step   asl .bits+3
        rol .bits+2
        rol .bits+1
        rol .bits
        bcs +
        ldx #3
-       lda .bits,x
        eor .taps,x
        sta .bits,x
        dex
        bpl -
+       dey
        bne .step

        sty SIGN
        sty EXTRA_BITS
        nop                             ; recordings depend on how many cycles RND takes
        nop
        lda .bits+3
        sta MANTISSA+3
        ldx #2
-       lda .bits,x
        sta MANTISSA,x
        dex
        bpl -
        ldx #$80
        stx RANDOM_STATE
.normalise
        bit MANTISSA
        bmi +
        asl MANTISSA+3
        rol MANTISSA+2
        rol MANTISSA+1
        rol MANTISSA
        dex
        bne .normalise
+       stx EXPONENT
        rts

.taps   !be32 $04c11db7                 ; CRC-32's polynomial, which has the full period

; SIGN: gives -1, 0 or 1 in A.
        +entry $bc2b
.sign   lda EXPONENT
        beq +
        lda SIGN
        ora #1
+       rts

; Where those routines end, so that the flags tell of A.
        * = $b080
give_a  ora #0
        rts

; Print the floating-point accumulator: without its sign, or with it and with a space after it.
        * = $b090
print_magnitude
        jsr FORMAT
        lda #<(STACK + 1)
        jmp print_string
        +entry $bdd7, print_magnitude
        +entry $aabc
        jsr FORMAT
        jsr print_string
        jmp print_space

; Constants that programs point at.
        * = $aea8
        !hex 82 49 0f da a1             ; pi, as BASIC has it
        * = $b9bc
        !hex 81 00 00 00 00             ; 1
        * = $baf9
        !hex 84 20 00 00 00             ; 10
        * = $bf11
        !hex 80 00 00 00 00             ; 0.5
        * = $e2e0
        !hex 81 49 0f da a2             ; pi / 2
        !hex 83 49 0f da a2             ; 2 * pi
        !hex 7f 00 00 00 00             ; 0.25
