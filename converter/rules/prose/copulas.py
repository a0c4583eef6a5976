"""The words that join a name to its value, as patterns over tokens."""

_ADVERB = (
    r"(?:(?:always|also|usually|normally|typically|generally|initially|simply|just|now|then|each|both|instead"
    r"|about|roughly|approximately|exactly) )*"
)
BE = (
    rf"(?:is|are|(?:will|would|should|must|shall) {_ADVERB}be|becomes?"
    rf"|(?:starts?|begins?)(?: out| off| play)?) {_ADVERB}"
)
FOLLOWS = (
    r"(?:(?:the following|this|the) (?:formula |equation |calculation |way )?(?=: |$)|(?:as )?follows |so )?(?:[:,] )?"
)
_DERIVED = (
    r"(?:calculated|determined|computed|derived|found|figured(?: out)?|obtained|worked out|decided|given"
    r"|generated|rolled|set|defined|formed|built|assembled|established|arrived at)"
)
STATED = (
    rf"(?:{BE})(?:(?:equal|equivalent|identical) to|the same as|set (?:equal )?(?:to|at)) |equals (?:to )?|= "
    r"|(?:will|should|must|each|always|both) equal |(?<=s )equal (?!to |or )"
    r"|equal (?=your |their |the |# |half |twice )|(?:^|(?<=: ))(?:the )?same as "
)
CALCULATED = rf"(?:{BE}|can be ){_DERIVED} (?:(?:as|by|from|with|using|like|in|thus|according to) )?"
_LOOSE = (
    rf"{BE}(?:(?<!is )(?<!are )(?:at|as) |based on |up to |worth |(?:made up|composed) of )?"
    r"|(?:comes|amounts|defaults) to |consists of |totals? (?=# )|comprises "
)
COPULA = rf"(?:{STATED}|{CALCULATED}|{_LOOSE}){FOLLOWS}"
COMPARING = r"(?:than|exceeds?|beats?|meets?|above|below|under|over|less|greater|higher|lower) (?:, )?or $|not $"
"""Before "equal to", these make it a comparison."""
