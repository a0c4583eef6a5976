"""Reads rules from English. Each module builds on those before it:

`words`, `tokens`       the closed classes of words; a sentence as tokens
`nouns`                 noun phrases, which become names and variables
`notes`, `arithmetic`   "half your Wits plus 2, rounded down"
`procedures`            "subtract 10, then halve the result"
`subjects`, `claims`    what a sentence is about, and what it says of it
`definitions`, `grants`, `bounds`, `influences`, `sequels`   the kinds of sentence
`lines`, `tables`, `reader`, `naming`   what the layout of a page adds
"""
