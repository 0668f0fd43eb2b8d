; A sliding puzzle for the Commodore 64.
;
; Eight sprites are the tiles of a picture on a board of three by three fields. The joystick in
; port 2 (the arrow keys and space) pushes a tile into the gap. Put the boat back together
; within three minutes. Each second that is left earns four points, and each move costs one.
;
;     typein run puzzle.asm

; --- The machine ---------------------------------------------------------------------------------

SCREEN              = $0400     ; a byte for each character, 40 to a row
SPRITE_POINTERS     = $07f8     ; where each sprite's shape is, in blocks of 64 bytes
SPRITE_X            = $d000     ; X and Y alternate: sprite n has $d000+2n and $d001+2n
SPRITE_Y            = $d001
RASTER              = $d012     ; the line that is being drawn
SPRITES_ON          = $d015     ; this and the next three have one bit for each sprite
SPRITES_TALL        = $d017
SPRITES_MULTICOLOUR = $d01c
SPRITES_WIDE        = $d01d
BORDER              = $d020
BACKGROUND          = $d021
SHARED_COLOUR_1     = $d025
SHARED_COLOUR_2     = $d026
SPRITE_COLOURS      = $d027
PITCH               = $d401     ; of the SID's first voice, in steps of 15 Hz
WAVE                = $d404     ; its lowest bit starts a note
ATTACK_DECAY        = $d405
VOLUME              = $d418
JOYSTICK            = $dc00

PRINT_TEXT   = $ab1e            ; address in A (low) and Y (high)
PRINT_NUMBER = $bdcd            ; number in A (high) and X (low)
CLEAR_SCREEN = $e544
CLEAR_ROW    = $e9ff            ; row in X
CHROUT       = $ffd2            ; character in A
PLOT         = $fff0            ; cursor to row X, column Y, if carry is clear

JOY_UP    = %00000001
JOY_DOWN  = %00000010
JOY_LEFT  = %00000100
JOY_RIGHT = %00001000
JOY_FIRE  = %00010000

TRIANGLE = $10
SAWTOOTH = $20
NOISE    = $80

BLACK      = 0
WHITE      = 1
RED        = 2
CYAN       = 3
GREEN      = 5
BLUE       = 6
DARK_GREY  = 11
LIGHT_BLUE = 14

; Characters that are not seen: a new line, and three colours for the text that follows.
RETURN     = 13
INK_WHITE  = 5
INK_YELLOW = 158
INK_GREY   = 155

; --- The game ------------------------------------------------------------------------------------

FIELDS        = 9               ; numbered 0 to 8, row by row
TILES         = 8               ; tile n is sprite n, and belongs on field n
GAP           = $ff
SHUFFLE_MOVES = 200
GLIDE_SPEED   = 8               ; pixels a frame
SWEEP_STEPS   = 9               ; how often the pitch of a sound moves
SECONDS       = 180
FRAME_RATE    = 50
CLOCK_ROW     = 3
STATUS_ROW    = 23
SHAPES        = $2000           ; in the video chip's 16 KiB, clear of the characters at $1000

target = $fb                    ; a pointer must be in the zero page, where $fb to $fe are free
number = $fd

; Clears a row, and prints a text on it.
!macro printAt .row, .column, .text {
        ldx #.row
        jsr CLEAR_ROW
        ldx #.row
        ldy #.column
        clc
        jsr PLOT
        lda #<.text
        ldy #>.text
        jsr PRINT_TEXT
}

; Says where drawNumber is to write.
!macro drawAt .row, .column {
        lda #<(SCREEN + 40 * .row + .column)
        sta target
        lda #>(SCREEN + 40 * .row + .column)
        sta target+1
}

; Strikes a note that dies away by itself. The decay is 0 to 15, and the sweep bends its pitch.
!macro sound .wave, .pitch, .decay, .sweep {
        lda #.sweep
        sta sweep
        lda #.wave
        ldx #.pitch
        ldy #.decay
        jsr strike
}

; The BASIC line "10 SYS2061", so that RUN starts the machine code after it.
        * = $0801
        !word +, 10
        !byte $9e
        !text "2061", 0
+       !word 0

!zone main
main
        jsr loadSprites
        jsr showTitle
.round  jsr waitForFire
        jsr shuffleTiles
        lda #DARK_GREY
        sta BORDER
        lda #0
        sta moves
        sta moves+1
        jsr showLabels
        jsr showMoves
        jsr startClock
.play   jsr nextFrame
        jsr checkInput
        jsr checkPuzzle
        bne .won
        jsr tickClock
        lda seconds
        bne .play
        +sound SAWTOOTH, 14, 10, -1
        jsr showLoss
        jmp .round
.won    +sound TRIANGLE, 35, 10, 6
        jsr countPoints
        jsr showWin
        jmp .round

!zone clock
startClock
        lda #SECONDS
        sta seconds
        bne .second

; Is called once a frame.
tickClock
        dec .frames
        beq +
        rts
+       dec seconds
        lda seconds
        cmp #10
        bcs .second
        +sound TRIANGLE, 117, 3, 0
.second lda #FRAME_RATE
        sta .frames
        jmp showClock

.frames !byte 0

; points = 4 * seconds - moves, but never less than 0.
!zone countPoints
countPoints
        lda #0
        sta points+1
        lda seconds
        asl                     ; a shift doubles, and the carry takes the top bit to the high byte
        rol points+1
        asl
        rol points+1
        sec
        sbc moves
        sta points
        lda points+1
        sbc moves+1
        bcs +
        lda #0
        sta points
+       sta points+1
        rts

; Makes the move that the player asks for. Holding the stick counts as one push, not as many.
!zone checkInput
checkInput
        jsr readJoystick
        tax
        eor lastInput           ; the switches that have changed ...
        stx lastInput
        and lastInput           ; ... and are closed now
        ldx freetilePos
        and possiblePushes,x
        beq .done
        jsr pushTile
        +sound NOISE, 12, 5, 1
        inc moves
        bne +
        inc moves+1
+       jsr showMoves
.done   rts

; Slides a tile into the gap. The lowest bit that is set in A is its direction.
!zone pushTile
pushTile
        ldy #$ff
-       iny                     ; turn the bit into a number, 0 to 3
        lsr
        bcc -
        ldx freetilePos
        txa
        clc
        adc .neighbour,y
        sta freetilePos         ; the gap is now where the tile was
        tay
        lda tileOrder,y
        sta tileOrder,x
        lda #GAP
        sta tileOrder,y
        rts

.neighbour                      ; the tile that goes up is the one below the gap, and so on
        !byte 3, -3, 1, -1

; Half of all the ways to lay the tiles out cannot be solved. So instead of dealing them at random,
; this makes random moves: whatever they do can be undone.
!zone shuffleTiles
shuffleTiles
        lda #SHUFFLE_MOVES
        sta .left
.move   jsr random
        and #3
        tay
        lda .directions,y
        ldx freetilePos
        and possiblePushes,x
        beq .move               ; no tile on that side
        jsr pushTile
        dec .left
        bne .move
        jsr checkPuzzle
        bne shuffleTiles        ; solved by chance
        rts

.left       !byte 0
.directions !byte JOY_UP, JOY_DOWN, JOY_LEFT, JOY_RIGHT

; A is 1 if every tile is on its own field, else 0. The zero flag follows A.
!zone checkPuzzle
checkPuzzle
        ldx #TILES-1
-       txa
        cmp tileOrder,x
        bne .unsolved
        dex
        bpl -
        lda #1
        rts
.unsolved
        lda #0
        rts

; --- Joystick and chance -------------------------------------------------------------------------

; Gives the JOY_ bits in A. The port itself shows a closed switch as 0.
!zone readJoystick
readJoystick
        lda JOYSTICK
        eor #$ff
        and #%00011111
        rts

; Nobody presses fire on the same frame twice, so the wait decides how the tiles are shuffled.
!zone waitForFire
waitForFire
        jsr random
        jsr nextFrame
        jsr readJoystick
        sta lastInput
        and #JOY_FIRE
        beq waitForFire
        rts

; Gives a random byte in A, from a 16-bit shift register that runs through every value but zero.
!zone random
random
        ldy #8
        lda randomState
-       asl
        rol randomState+1
        bcc +
        eor #%00101101
+       dey
        bne -
        sta randomState
        rts

; --- Picture -------------------------------------------------------------------------------------

; Waits until the beam is below the board, so that no sprite moves while it is being drawn.
!zone nextFrame
nextFrame
        lda #251
-       cmp RASTER
        bne -
        !for .pixel, 1, GLIDE_SPEED {
        jsr glideSprites
        }
        jmp sweepPitch

; Moves a sprite's coordinate one pixel towards A. X is twice the sprite's number.
!macro approach .coordinate {
        cmp .coordinate,x
        beq .there
        bcc .back
        inc .coordinate,x
        bcs .there
.back   dec .coordinate,x
.there
}

; The rules only ever change tileOrder. The sprites follow it, a pixel with each call.
!zone glideSprites
glideSprites
        ldy #FIELDS-1
.field  lda tileOrder,y
        bmi .next               ; the gap
        asl
        tax
        lda fieldX,y
        +approach SPRITE_X
        lda fieldY,y
        +approach SPRITE_Y
.next   dey
        bpl .field
        rts

!zone loadSprites
loadSprites
        ldy #TILES-1
.tile   tya
        clc
        adc #SHAPES/64
        sta SPRITE_POINTERS,y
        lda tileColours,y
        sta SPRITE_COLOURS,y
        tya
        asl
        tax
        lda fieldX,y
        sta SPRITE_X,x
        lda fieldY,y
        sta SPRITE_Y,x
        dey
        bpl .tile
        lda #WHITE
        sta SHARED_COLOUR_1
        lda #RED
        sta SHARED_COLOUR_2
        lda #%11111111
        sta SPRITES_MULTICOLOUR
        sta SPRITES_WIDE
        sta SPRITES_TALL
        sta SPRITES_ON
        rts

!zone texts
showTitle
        lda #BLACK
        sta BACKGROUND
        lda #DARK_GREY
        sta BORDER
        jsr CLEAR_SCREEN
        +printAt 1, 13, .title
        +printAt STATUS_ROW, 6, .start
        rts

showLabels
        +printAt CLOCK_ROW, 16, .time
        +printAt STATUS_ROW, 16, .moves
        rts

showMoves
        +drawAt STATUS_ROW, 22
        lda moves+1
        ldx moves
        jmp drawNumber

showClock
        +drawAt CLOCK_ROW, 21
        lda #0
        ldx seconds
        jmp drawNumber

showLoss
        lda #RED
        sta BORDER
        +printAt STATUS_ROW, 9, .lost
        rts

showWin
        lda #GREEN
        sta BORDER
        +printAt CLOCK_ROW, 15, .points
        lda points+1
        ldx points
        jsr PRINT_NUMBER
        lda #RETURN
        jsr CHROUT
        +printAt STATUS_ROW, 5, .solved
        lda moves+1
        ldx moves
        jsr PRINT_NUMBER
        lda #<.again
        ldy #>.again
        jmp PRINT_TEXT

.title  !pet INK_YELLOW, "sliding puzzle", RETURN, 0
.start  !pet INK_WHITE, "press fire (space) to shuffle", RETURN, 0
.moves  !pet INK_GREY, "moves      ", RETURN, 0     ; printing the blanks colours the digits' places
.time   !pet INK_GREY, "time    ", RETURN, 0
.points !pet INK_WHITE, "points ", 0
.lost   !pet INK_WHITE, "time is up! press fire", RETURN, 0
.solved !pet INK_WHITE, "solved in ", 0
.again  !pet " moves! press fire", RETURN, 0

; Writes A (high) and X (low) straight into the screen, in decimal, with a blank after it.
; Dividing by ten gives the last digit first, so the digits wait on the stack.
!zone drawNumber
drawNumber
        stx number
        sta number+1
        lda #0
        pha                     ; marks the end of the digits
.digit  lda #0
        ldx #16
-       asl number              ; long division, a bit at a time, with the remainder in A
        rol number+1
        rol
        cmp #10
        bcc +
        sbc #10
        inc number
+       dex
        bne -
        ora #'0'
        pha
        lda number
        ora number+1
        bne .digit
        ldy #0
-       pla
        beq +
        sta (target),y
        iny
        bne -
+       lda #' '
        sta (target),y
        rts

; --- Sound ---------------------------------------------------------------------------------------

; The waveform is in A, the pitch in X and the decay in Y.
!zone sound
strike  sty ATTACK_DECAY
        stx .pitch
        stx PITCH
        sta WAVE                ; the last note must end before the next can start
        ora #1
        sta WAVE
        lda #15
        sta VOLUME
        lda #4 * SWEEP_STEPS
        sta .frames
        rts

; Is called once a frame, and moves the pitch in every fourth.
sweepPitch
        lda .frames
        beq +
        dec .frames
        and #3
        bne +
        lda .pitch
        clc
        adc sweep
        sta .pitch
        sta PITCH
+       rts

sweep   !byte 0
.pitch  !byte 0
.frames !byte 0

; --- Data ----------------------------------------------------------------------------------------

tileOrder   !byte 0, 1, 2       ; the tile on each field
            !byte 3, 4, 5
            !byte 6, 7, GAP
freetilePos !byte 8             ; the field of the gap
moves       !word 0
seconds     !byte 0             ; that are left
points      !word 0
lastInput   !byte 0
randomState !word 1

; The assembler works out the next three tables, which have a byte for each field.
!zone tables
possiblePushes                  ; while the gap is there; a comparison gives 1 or 0
        !for .row, 0, 2 {
            !for .column, 0, 2 {
                !set .vertical = (.row < 2) * JOY_UP + (.row > 0) * JOY_DOWN
                !byte .vertical + (.column < 2) * JOY_LEFT + (.column > 0) * JOY_RIGHT
            }
        }
fieldX  !for .field, 0, FIELDS-1 { !byte 110 + 50 * (.field % 3) }
fieldY  !for .field, 0, FIELDS-1 { !byte 90 + 44 * (.field / 3) }

tileColours
        !byte LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE
        !byte CYAN, CYAN, CYAN
        !byte BLUE, BLUE

; A multicolour sprite is 21 rows of 12 pixels, at two bits each. Here "#" is white (%01), "." is the
; tile's own colour (%10), "o" is red (%11), and "X" lets the black background through (%00).
!macro spriteRow .tile, .row, .text {
        * = SHAPES + 64 * .tile + 3 * .row
        !set .bits = 0
        !for .i, 0, 11 {
            !set .bits = 4 * .bits + (.text[.i] = '#') + 2 * (.text[.i] = '.') + 3 * (.text[.i] = 'o')
        }
        !be24 .bits
}

; One line of the whole picture goes to three sprites.
!set line = 0
!macro pixels .left, .middle, .right {
        .tile = 3 * (line / 21)
        +spriteRow .tile, line % 21, .left
        +spriteRow .tile + 1, line % 21, .middle
        +spriteRow .tile + 2, line % 21, .right
        !set line = line + 1
}

        +pixels "............", "............", "............"
        +pixels "..X.........", ".XX...Xo....", ".XX........."
        +pixels ".XX.........", "...X..Xooo..", "...X........"
        +pixels "..X.........", "..X...Xoooo.", "..X...oo...."
        +pixels "..X.........", ".X....Xoo...", "...X.oooo..."
        +pixels ".XXX........", ".XXX..Xo....", ".XX..oooo..."
        +pixels "............", "......X#....", "....oooooo.."
        +pixels "............", "......X#....", "....oooooo.."
        +pixels "............", "......X#....", "....oooooo.."
        +pixels "......###...", "......X##...", "....oooooo.."
        +pixels "......###...", "......X##...", "....oooooo.."
        +pixels ".....#####..", "....#.X###..", "....oooooo.."
        +pixels ".....#####..", "....#.X###..", "....oooooo.."
        +pixels "....#######.", "....#.X####.", "....oooooo.."
        +pixels "...########.", "...##.X####.", ".....oooo..."
        +pixels "...########.", "...##.X####.", ".....oooo..."
        +pixels "...########.", "..###.X#####", "......oo...."
        +pixels "...########.", "..###.X#####", "............"
        +pixels "............", ".####.X#####", "#..........."
        +pixels "............", ".####.X#####", "#..........."
        +pixels "............", ".####.X#####", "#..........."

        +pixels "............", "#####.X#####", "##.........."
        +pixels ".X.X........", "#XXX#.X#####", "##XX........"
        +pixels ".X.X.......#", "#X###.X#####", "#X#........."
        +pixels ".XXX.......#", "#XX##.X#####", "#XXX........"
        +pixels "...X.......#", "###X#.X#####", "#X#X........"
        +pixels "...X......##", "#XX##.X#####", "#XXX........"
        +pixels "..........##", "#####.X#####", "####........"
        +pixels ".........###", "#####.Xooooo", "ooooo......."
        +pixels ".........###", "#####.Xooooo", "ooooo......."
        +pixels ".........###", "#####.Xooooo", "oooooo......"
        +pixels "........####", "#####.X#####", "######......"
        +pixels "........####", "#####.X#####", "######......"
        +pixels ".......#####", "#####.Xooooo", "ooooooo....."
        +pixels ".......#####", "#####.Xooooo", "ooooooo....."
        +pixels "......######", "#####.X#####", "########...."
        +pixels "......######", "#####.X#####", "########...."
        +pixels "......######", "#####.X#####", "########...."
        +pixels ".....#######", "#####.X#####", "#########..."
        +pixels "............", "......X.....", "............"
        +pixels "...ooooooooo", "oooooooooooo", "oooooooooo.."
        +pixels "...ooooooooo", "oooooooooooo", "oooooooooo.."

        +pixels "....oooooooo", "oooooooooooo", "............"
        +pixels "....oooooooo", "oooooooooooo", "............"
        +pixels ".....ooooooo", "oooooooooooo", "............"
        +pixels "......ooo#oo", "ooo#oooo#ooo", "............"
        +pixels "......ooo#oo", "ooo#oooo#ooo", "............"
        +pixels ".......ooooo", "oooooooooooo", "............"
        +pixels "........oooo", "oooooooooooo", "............"
        +pixels "........oooo", "oooooooooooo", "............"
        +pixels ".........ooo", "oooooooooooo", "............"
        +pixels "............", "............", "............"
        +pixels ".##....##...", ".##....##...", "............"
        +pixels "#..#..#..#..", "#..#..#..#..", "............"
        +pixels "............", "............", "............"
        +pixels "............", "............", "............"
        +pixels "............", "............", "............"
        +pixels ".###........", ".###........", "............"
        +pixels "...#.#....##", ".#.#.#....##", "............"
        +pixels "..#...#..#..", ".###..#..#..", "............"
        +pixels "..#.........", ".#.#........", "............"
        +pixels "..#.........", ".###........", "............"
        +pixels "............", "............", "............"
