"""From a club's file to saved results, in four stages.

`formats` turns bytes into lines of cells, `columns` finds the table and what each column means,
`values` reads each line as a game, and `plan` compares the games with the club's and saves them.
Only `plan` touches the database. `spellings` holds what the stages know of words and dates.
"""
