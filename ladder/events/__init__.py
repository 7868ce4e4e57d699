"""Events: which there are, their results, and what is arranged for their next rounds.

Their pages are in `boards`, and their rounds are paired in `tonight`.
"""
