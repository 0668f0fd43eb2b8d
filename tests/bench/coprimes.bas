10 REM GW-BASIC: how many pairs of numbers up to 40 have no common factor.
20 ROUNDS% = 1
30 FOR ROUND% = 1 TO ROUNDS%
40 COUNT = 0
50 FOR I% = 1 TO 40: FOR J% = 1 TO 40
60 A = I%: B = J%: GOSUB 200
70 IF A = 1 THEN COUNT = COUNT + 1
80 NEXT J%, I%, ROUND%
90 PRINT COUNT
100 END
200 WHILE B > 0: R = A - B * INT(A / B): A = B: B = R: WEND
210 RETURN
