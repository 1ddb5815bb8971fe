from tests.forms import soup


def keep(form, side):
    """Settles each clash on the form's page that way: "mine" or "theirs"."""
    radios = soup(form.response).select(f"#clashes [type=radio][value={side}]")
    assert radios
    return form.fill(**{radio["name"]: side for radio in radios})
