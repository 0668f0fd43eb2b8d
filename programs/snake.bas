10 ' SNAKE. Eat, grow, and keep clear of the wall and of yourself.
20 '
30 ' The display's memory is both the picture and the model of the game.
40 ' A cell is two bytes of segment &HB800, a character and then its colours,
50 ' and a row is 80 bytes. The colours alone say what is in a cell:
60 ' 16 times the paper, plus the ink.
70 '
100 DEFINT A-Z: RANDOMIZE TIMER
110 ROW=80: PLACES=38*21: FACE=2: DOT=250
120 EMPTY=8: WALL=&H6E: BODY=&H2A: HEAD.COLOUR=&H2F
130 DEF FNCELL(R,C)=(R-1)*ROW+(C-1)*2
140 ' The snake's places, in a ring from TRAIL(TAIL) up to TRAIL(HEAD).
150 DIM TRAIL(PLACES-1), STRIDE(3), BEND(3,3), TREAT(2), TINT(2), WORTH(127)
160 ' How far a step goes in memory, clockwise: up, right, down, left.
170 STRIDE(0)=-ROW: STRIDE(1)=2: STRIDE(2)=ROW: STRIDE(3)=-2
180 ' The line that a cell shows, by the headings into it and out of it.
190 FOR I=0 TO 3: FOR J=0 TO 3: READ BEND(I,J): NEXT J,I
200 DATA 186,201,0,187, 188,205,187,0, 0,200,186,188, 200,0,201,205
210 ' Each food has a character, colours, and the growth that it gives.
220 FOR I=0 TO 2: READ TREAT(I),TINT(I): READ WORTH(TINT(I)): NEXT
230 DATA 3,&H4F,1, 5,&H1B,3, 15,&H5E,5
240 KEY OFF: SCREEN 0,1: WIDTH 40: LOCATE ,,0
250 GOSUB 1000
260 WHILE K$<>CHR$(27)
270   GOSUB 2000
280   WHILE FATE$="": GOSUB 3000: GOSUB 4000: WEND
290   GOSUB 7000
300 WEND
310 COLOR 7,0: WIDTH 80: PRINT "Goodbye. Your longest snake:";BEST
320 LOCATE ,,1: END
990 '
1000 ' ---- The title
1010 COLOR 7,0: CLS
1020 FOR R=4 TO 8: READ M$: LOCATE R,6
1030   FOR C=1 TO LEN(M$): COLOR 10,-2*(MID$(M$,C,1)="#")
1040   IF MID$(M$,C,1)="#" THEN PRINT CHR$(177); ELSE PRINT " ";
1050 NEXT C,R
1060 COLOR 7,0: LOCATE 12,4: PRINT "Left and Right turn the snake"
1070 LOCATE 13,4: PRINT "to its own left or right."
1080 FOR I=0 TO 2: LOCATE 16,4+12*I
1090   COLOR TINT(I) MOD 16,TINT(I)\16: PRINT CHR$(TREAT(I));
1100   COLOR 7,0: PRINT " grows";WORTH(TINT(I))
1110 NEXT
1120 COLOR 14: LOCATE 21,7: PRINT "Space to play, Esc to leave"
1130 K$=INKEY$: IF K$<>" " AND K$<>CHR$(27) THEN 1130
1140 RETURN
1150 DATA "##### #   #  ###  #   # #####"
1160 DATA "#     ##  # #   # #  #  #"
1170 DATA "##### # # # ##### ###   ####"
1180 DATA "    # #  ## #   # #  #  #"
1190 DATA "##### #   # #   # #   # #####"
1990 '
2000 ' ---- A new field: the wall, a short snake, and food straight ahead
2010 COLOR 7,0: CLS: DEF SEG=&HB800
2020 FOR R=2 TO 24: LOCATE R,1: COLOR 14,6: PRINT STRING$(40,176);
2030   IF R>2 AND R<24 THEN LOCATE R,2: COLOR 8,0: PRINT STRING$(38,DOT);
2040 NEXT
2080 HEAD=0: TAIL=0: HEADING=1: WAS=1: LENGTH=1: GROWTH=3: FATE$=""
2090 HERE=FNCELL(13,11): TRAIL(0)=HERE: POKE HERE,FACE: POKE HERE+1,HEAD.COLOUR
2100 FOOD=FNCELL(13,21): POKE FOOD,TREAT(0): POKE FOOD+1,TINT(0)
2110 COLOR 7,0: LOCATE 1,31: PRINT USING "Best ####";BEST: GOSUB 6000
2120 DEF SEG=&H40: TICK=PEEK(&H6C)
2130 RETURN
2990 '
3000 ' ---- Wait until four ticks have passed, then take one key
3010 ' The BIOS counts 18.2 ticks a second, in a segment of its own.
3020 ' AND 255 keeps the difference right when the low byte wraps round.
3030 DEF SEG=&H40
3040 NOW=PEEK(&H6C): IF ((NOW-TICK) AND 255)<4 THEN 3040
3050 TICK=NOW: K$=INKEY$: WAS=HEADING
3060 ' An arrow key comes as two characters: a zero and its scan code.
3070 IF K$=CHR$(0)+CHR$(75) THEN HEADING=(HEADING+3) MOD 4
3080 IF K$=CHR$(0)+CHR$(77) THEN HEADING=(HEADING+1) MOD 4
3090 IF K$=CHR$(27) THEN FATE$="You gave up."
3100 RETURN
3990 '
4000 ' ---- One step. Only the two ends change, so a long snake is no slower.
4010 DEF SEG=&HB800: AHEAD=HERE+STRIDE(HEADING): FOUND=PEEK(AHEAD+1)
4040 IF FOUND=BODY THEN FATE$="You bit yourself.": RETURN
4050 IF FOUND=WALL THEN FATE$="You hit the wall.": RETURN
4060 POKE HERE,BEND(WAS,HEADING): POKE HERE+1,BODY
4070 POKE AHEAD,FACE: POKE AHEAD+1,HEAD.COLOUR
4100 HERE=AHEAD: HEAD=(HEAD+1) MOD PLACES: TRAIL(HEAD)=HERE
4110 ' The snake grows by leaving its tail where it is.
4120 GROWTH=GROWTH+WORTH(FOUND)
4130 IF GROWTH THEN GROWTH=GROWTH-1: LENGTH=LENGTH+1: GOSUB 6000 ELSE GOSUB 4500
4140 IF LENGTH=PLACES THEN FATE$="You filled the field!": RETURN
4150 IF WORTH(FOUND) THEN GOSUB 5000: GOSUB 5500
4160 RETURN
4490 '
4500 ' ---- Rub out the tail
4510 P=TRAIL(TAIL): TAIL=(TAIL+1) MOD PLACES: POKE P,DOT: POKE P+1,EMPTY
4550 RETURN
4990 '
5000 ' ---- New food, of any of the three kinds, on an empty place
5010 FOOD=FNCELL(3+INT(RND*21),2+INT(RND*38))
5020 IF PEEK(FOOD+1)<>EMPTY THEN 5010
5030 I=INT(RND*3): POKE FOOD,TREAT(I): POKE FOOD+1,TINT(I)
5050 RETURN
5490 '
5500 ' ---- A gulp, higher for better food. MB lets the game go on meanwhile.
5510 NOTE=36+2*WORTH(FOUND): PLAY "MB T240 L32 ML N=NOTE;"
5520 NOTE=NOTE+7: PLAY "L16 N=NOTE;"
5530 RETURN
5990 '
6000 ' ---- The length
6010 COLOR 15,0: LOCATE 1,2: PRINT "Length";LENGTH
6030 RETURN
6990 '
7000 ' ---- The end of a game
7010 IF LENGTH>BEST THEN BEST=LENGTH
7015 IF LENGTH=PLACES THEN PLAY "MB T180 L8 MS O3 CEG>C2" ELSE PLAY "MB T180 L8 ML O1 GF#FE2"
7020 M$=" "+FATE$+" Best:"+STR$(BEST)+". "
7030 COLOR 15,4: LOCATE 24,21-LEN(M$)\2: PRINT M$;
7040 COLOR 14,0: LOCATE 25,4: PRINT "Space to play again, Esc to leave";
7050 GOTO 1130 ' the title's wait for a key, whose RETURN serves here too
