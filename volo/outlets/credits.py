from occupations.catalogue.showing import releases

ONET_URL = "https://www.onetcenter.org/database.html"


def onet_credit() -> str:
    """In the words that its licence asks for."""
    databases = " and the ".join(" ".join(f"O*NET {release} Database".split()) for release in releases() or [""])
    return (
        f"Occupation codes and unassessed occupations include information from the {databases} by the U.S. Department "
        "of Labor, Employment and Training Administration (USDOL/ETA), used under the CC BY 4.0 licence. O*NET® is a "
        "trademark of USDOL/ETA, which has not approved, endorsed, or tested any modifications."
    )
