! Counts beyond 32 bits mean the same on every target. Reasoned from ISO 10279: POS gives 0 if
! the search starts after the text's end, and an empty text stays empty however often it is repeated.
PRINT POS("abc","a",5000000000)
PRINT LEN(REPEAT$("",5000000000))
END
