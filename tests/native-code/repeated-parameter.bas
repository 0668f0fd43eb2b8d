10 REM The last argument wins, and the caller's X comes back.
20 DEF FNA(X,X)=X: X=7
30 FOR I=1 TO 60000: S=S+FNA(1,2): NEXT
40 PRINT S;X
