! Each odd harmonic that is added brings a sum of sines closer to a square wave.
SET BITMAP SIZE 721, 481
SET WINDOW -4.6, 4.2, -2.1, 1.9
SET TEXT FONT "", 12
SET COLOR MIX(11) 0.88, 0.88, 0.88
SET COLOR MIX(21) 0.00, 0.45, 0.70
SET COLOR MIX(22) 0.90, 0.60, 0.00
SET COLOR MIX(23) 0.00, 0.60, 0.45
SET COLOR MIX(24) 0.80, 0.15, 0.25

! The grid, with its labels outside it.
SET LINE COLOR 11
SET TEXT JUSTIFY "CENTER", "TOP"
FOR x = -4 TO 4
   PLOT LINES: x, -1.5; x, 1.5
   PLOT TEXT, AT x, -1.55: STR$(x)
NEXT x
SET TEXT JUSTIFY "RIGHT", "HALF"
FOR y = -1.5 TO 1.5 STEP 0.5
   PLOT LINES: -4, y; 4, y
   PLOT TEXT, AT -4.1, y: USING$("-%.#", y)
NEXT y
SET LINE COLOR 1
PLOT LINES: -4, 0; 4, 0
PLOT LINES: 0, -1.5; 0, 1.5
SET TEXT JUSTIFY "CENTER", "HALF"
PLOT TEXT, AT 0, 1.7: "4/pi * (sin x + sin 3x / 3 + sin 5x / 5 + ...)"

SET LINE WIDTH 2
SET TEXT JUSTIFY "LEFT", "HALF"
FOR terms = 1 TO 4
   SET LINE COLOR 20 + terms
   FOR x = -4 TO 4 STEP 0.02
      LET y = 0
      FOR k = 1 TO 2*terms - 1 STEP 2
         LET y = y + SIN(k*x) / k
      NEXT k
      PLOT LINES: x, 4 / PI * y;   ! the semicolon keeps the pen down
   NEXT x
   PLOT LINES
   LET x = 1.8 * terms - 5.2
   PLOT LINES: x, -1.9; x + 0.4, -1.9
   PLOT TEXT, AT x + 0.5, -1.9: "to sin " & STR$(2*terms - 1) & "x"
NEXT terms
END
