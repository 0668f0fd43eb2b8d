; The parts of BASIC that machine code borrows. The interpreter is not in the ROM: unless the machine
; supplies it, every way back into it leads to READY.

        * = $a000
        !word $e394, $e37b              ; the cold and the warm start

        +entry $e38b, ready             ; "report error X"
        +entry $a474, ready
        +entry $a480, ready
        +entry $a483, ready
        +entry $a7ae, ready             ; "run the next statement"
        +entry $e10c, CHROUT
        +entry $e112, CHRIN
        +entry $e124, GETIN

        +entry $aad7
print_return
        lda #RETURN
        jmp CHROUT

; Prints the text at A (low) and Y (high), up to a zero byte or a quotation mark.
        +entry $ab1e
!zone print_string
print_string
        sta STRING
        sty STRING+1
        ldy #0
.next   lda (STRING),y
trap_text
        +trap
        jsr CHROUT
        iny
        bne .next
        rts

        +entry $ab3b, print_space
        +entry $ab3f
print_space
        lda #SPACE
        jmp CHROUT

        +entry $ab45
        lda #'?'
        +entry $ab47, CHROUT

; Reads a line into the input buffer, with a zero after it. X and Y point just before it.
        +entry $a560
!zone read_line_into_buffer
        ldx #0
.next   jsr CHRIN
        sta INPUT_BUFFER,x
        inx
        eor #RETURN
        bne .next
        sta INPUT_BUFFER-1,x
        ldx #<(INPUT_BUFFER - 1)
        ldy #>(INPUT_BUFFER - 1)
        jmp print_return

; Copies the bytes from BLOCK_START up to BLOCK_END, the last one first, to end at TARGET_END.
        +entry $a3bf
!zone move_block
!macro step_back .pointer {
        lda .pointer
        bne +
        dec .pointer+1
+       dec .pointer
}
        ldy #0
.next   lda BLOCK_START
        cmp BLOCK_END
        lda BLOCK_START+1
        sbc BLOCK_END+1
        bcs .done
        +step_back BLOCK_END
        +step_back TARGET_END
        lda (BLOCK_END),y
        sta (TARGET_END),y
        bcc .next
.done   rts

        * = $e447
!zone reset_basic_vectors
.defaults
        !word $e38b, $a483, $a57c, $a71a, $a7e4, $ae86

        +at $e453
reset_basic_vectors
        ldx #11
-       lda .defaults,x
        sta BASIC_VECTORS,x
        dex
        bpl -
        rts

        +entry $e3bf
!zone set_up_basic
set_up_basic
        ldx MEMORY_BOTTOM+1
        stx PROGRAM_START+1
        stx PROGRAM_END+1
        lda #1
        sta PROGRAM_START
        lda #3
        sta PROGRAM_END
        ldx #1
-       lda MEMORY_TOP,x
        sta BASIC_TOP,x
        sta STRINGS_START,x
        dex
        bpl -
        rts

; What BASIC leaves in RAM. The machine copies it there, from entries of a length, an address and bytes.
!macro cells .address, .bytes {
        !byte len(.bytes)
        !word .address
        !byte .bytes
}
        * = $a100
!zone basic_state
.JMP = $4c
basic_state
        +cells $03, [<$b1aa, >$b1aa, <$b391, >$b391]    ; from floating point, and to it
        +cells $16, [$19]                               ; no temporary strings
        +cells $53, [3, .JMP]
        +cells $ff, [SPACE]                             ; the banner's number was written from here on
        +cells $0310, [.JMP, <$b248, >$b248]            ; USR is an illegal quantity
        !byte .chrget_end - .chrget
        !word CHRGET
; Gives the next character of a program that is no blank. Zero is set at the end of a statement, and
; carry is clear for a digit. Programs patch it, so each instruction has its usual address.
.chrget !pseudopc CHRGET {
.next   inc TEXT_POINTER
        bne .again
        inc TEXT_POINTER+1
.again  lda $0800                       ; the operand is TEXT_POINTER
        cmp #'9' + 1
        bcs .done
        cmp #SPACE
        beq .next
        sec
        sbc #'0'
        sec
        sbc #$100 - '0'
.done   rts
}
.chrget_end
        !byte 0, 0, 0
