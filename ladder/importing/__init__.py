"""From a club's file to saved results.

sheets (bytes to cells), table (header and column roles), reading (rows, with dates and outcomes),
plan (what is new to this club), saving. Only the last two touch the database.
"""
