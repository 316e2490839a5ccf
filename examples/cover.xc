| the elements, then one set a line
a b c d e f
a b c
b c d
a e f
c d e
