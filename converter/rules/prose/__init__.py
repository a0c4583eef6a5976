"""Reads rules from English. Each module builds on those before it:

`words`, `tex`, `tokens`
                        the closed classes of words; a sentence as tokens
`nouns`, `qualifiers`   noun phrases, which become names and variables
`combinations`, `notes`, `operands`, `arithmetic`
                        "half your Wits plus 2, rounded down"
`procedures`            "subtract 10, then halve the result"
`subjects`, `copulas`, `claims`, `variants`
                        what a sentence is about, and what it says of it
`definitions`, `measurements`, `instructions`, `appositions`, `grants`, `bounds`, `influences`, `sequels`
                        the kinds of sentence that state a rule
`lines`, `context`, `entries`, `lists`, `tables`
                        what the layout of a page adds
`cues`, `reader`, `naming`
                        the walk over a passage, and the names that it ends with
"""
