; A sprite and a joystick: the start of a game of your own.
; The arrows fly the rocket, and space changes its colour.

SPRITE_X   = $d000              ; of sprite 0
SPRITE_Y   = $d001
X_HIGH     = $d010              ; bit 0 is the ninth bit of its x
RASTER     = $d012
ENABLE     = $d015
BORDER     = $d020
BACKGROUND = $d021
COLOUR     = $d027
POINTER    = $07f8              ; where its shape is, in steps of 64 bytes
JOYSTICK   = $dc00              ; port 2: a bit is 0 while its switch is closed
CHROUT     = $ffd2

* = $0801
!basic
        lda #147                ; clear the screen
        jsr CHROUT
        lda #0
        sta BORDER
        lda #6
        sta BACKGROUND
        lda #shape / 64
        sta POINTER
        lda #1
        sta COLOUR
        sta ENABLE

frame   lda #250                ; once a picture, wait for the beam to pass the last row
-       cmp RASTER
        bne -
-       cmp RASTER
        beq -

        lda JOYSTICK
        ldx across              ; counted in pairs of pixels, so that it fits a byte
        ldy down
        lsr                     ; each LSR moves the next switch into the carry
        bcs +
        cpy #52                 ; up, unless it is at the edge
        bcc +
        dey
        dey
+       lsr
        bcs +
        cpy #228                ; down
        bcs +
        iny
        iny
+       lsr
        bcs +
        cpx #13                 ; left
        bcc +
        dex
+       lsr
        bcs +
        cpx #160                ; right
        bcs +
        inx
+       lsr
        bcs +
        inc COLOUR              ; fire
+       stx across
        sty down

        sty SPRITE_Y
        txa
        asl                     ; twice that is the x, with its ninth bit in the carry
        sta SPRITE_X
        lda #0
        rol
        sta X_HIGH
        jmp frame

across  !byte 86
down    !byte 140

!align 63, 0
shape                           ; 21 rows of 24 pixels
        !be24 %...........##...........
        !be24 %..........####..........
        !be24 %.........######.........
        !be24 %........########........
        !be24 %........########........
        !be24 %.......####..####.......
        !be24 %.......###....###.......
        !be24 %.......###....###.......
        !be24 %.......####..####.......
        !be24 %.......##########.......
        !be24 %.......##########.......
        !be24 %.......##########.......
        !be24 %.....#.##########.#.....
        !be24 %....##.##########.##....
        !be24 %...###.##########.###...
        !be24 %..####.##########.####..
        !be24 %..####..########..####..
        !be24 %..###..............###..
        !be24 %..##.....#.##.#.....##..
        !be24 %..#.......####.......#..
        !be24 %...........##...........
