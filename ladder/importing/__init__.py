"""From a club's file to saved results or members, in four stages.

`formats` turns bytes into lines of cells, `columns` finds the table and what each column means,
`values` reads each line, and `plan` compares the lines with what the club has and saves them.
Any stage may ask one of the `questions`. `spellings` holds what they know of words and dates.
"""
