"""Reads rules from English. Each line builds on those before it.

`lexicon`, `cues`, `tex`, `tokens`: the words, a quick test for them, and a sentence as tokens
`nouns`: noun phrases, which become names and variables
`arithmetic`, with `operands`, `series`, `rates` and `notes`: "half your Wits plus 2, rounded down"
`procedures`, `remainder`: a value as steps, and whether a value was read whole
`subjects`, `claims`, `variants`: what a sentence is about, and what it says of it
`definitions`, `instructions`, `amounts`, `bounds`, `influences`, `sequels`: the kinds of sentence
`lines`, `entries`, `lists`, `tables`: what the layout of a page adds
`context`, `reader`, `naming`: the walk over a passage, and the names that it ends with
"""
