"""British and American spelling. Each word is filed under one of the two, and looked for under the same one."""

import re

# Organize and organise, labour and labor, centre and center, programme and program, catalogue and catalog.
_RULES = [
    (re.compile(r"(?<=\w\w[iy])z(?=[aei])"), "s"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=\w\w[tb])re(?=s?$)"), "er"),
    (re.compile(r"(?<=gram)me(?=s?$)|(?<=\w\wlog)u(?:e(?=s?$)|(?=e[dr]|ing))"), ""),
]
# The rest follow no rule that spares other words: an “aerial” is no “erial”, nor a “bookseller” a “bookseler”.
_WITH_AE_OR_OE = "aemi aesth aetio archaeo faec foet gynaec haem homoeo mediaev oedem oesoph oestr paed palaeo rrhoea"
_WITH_TWO_LS = """
    bevel cancel channel counsel dial enamel enrol fuel fulfil instal jewel label level marshal model panel pedal
    shovel signal total tranquil travel tunnel wool"""
PIECES = {
    **{piece: re.sub("[ao]e", "e", piece) for piece in _WITH_AE_OR_OE.split()},
    **{f"{piece}l": piece for piece in _WITH_TWO_LS.split()},
    "advisor": "adviser",
    "aeroplane": "airplane",
    "aluminium": "aluminum",
    "artefact": "artifact",
    "calliper": "caliper",
    "centre": "center",
    "centred": "centered",
    "defence": "defense",
    "despatch": "dispatch",
    "draughting": "drafting",
    "draughts": "drafts",
    "enquir": "inquir",
    "fibre": "fiber",
    "grey": "gray",
    "jewellery": "jewelry",
    "judgement": "judgment",
    "kerb": "curb",
    "licenc": "licens",
    "manoeuvra": "maneuvera",
    "manoeuvre": "maneuver",
    "manoeuvring": "maneuvering",
    "mould": "mold",
    "odour": "odor",
    "offence": "offense",
    "plough": "plow",
    "practis": "practic",
    "pretence": "pretense",
    "sceptic": "skeptic",
    "skilful": "skillful",
    "specialit": "specialt",
    "sulph": "sulf",
    "theatre": "theater",
    "tyre": "tire",
}
_PIECE = re.compile("|".join(sorted(PIECES, key=len, reverse=True)))


def one_spelling(word: str) -> str:
    """It takes a word in lower case."""
    word = _PIECE.sub(lambda piece: PIECES[piece[0]], word)
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


def respelt_in(stem: str) -> list[str]:
    """The pieces that could have given a stem its first letters, as “paed” does for “pediatr”."""
    return [piece for piece, filed in PIECES.items() if filed[:3] in stem[:5] and piece[:3] != filed[:3]]
