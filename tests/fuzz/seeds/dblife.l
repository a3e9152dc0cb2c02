! a
2h@
.O
2.O
3O
