"""Finds the letter that stands for a name where there is no portrait."""

import re

# Words that many characters share, so that their first letter would tell nobody apart.
_TITLES = re.compile(
    r"""the|an?|of|old|young|mrs?|ms|mx|miss|dr|doctor|prof|professor|sir|ser|dame|lord|lady|madam
    |master|mistress|king|queen|prince|princess|duke|duchess|count|countess|earl|baron|baroness
    |marquis|marquise|marquess|captain|sergeant|father|mother|brother|sister|aunt|uncle|saint|st
    |herr|frau|graf|gräfin|der|die|das|von|van|monsieur|madame|comte|comtesse|le|la|de|du
    |don|doña|donna|señora?|signor[ae]?|el|il|di""",
    re.IGNORECASE | re.VERBOSE,
)


def initial(name: str) -> str:
    """Return a name's first letter after any titles, such as C for Lady Corvina, or else "?"."""
    words = [word for part in name.split() if (word := "".join(filter(str.isalnum, part)))]
    if not words:
        return "?"
    return next((word for word in words if not _TITLES.fullmatch(word)), words[-1])[0].upper()
