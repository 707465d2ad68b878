"""docs/api.md explains every public name, and is what the source says today."""

import api_reference

from reachsim import api


def test_every_public_name_is_listed_and_explained():
    names = [name for _, _, some in api_reference.sections() for name in some]
    assert set(api.__all__) < {name for _, name in names}
    assert [name for file, name in names if not api_reference.explanation(*api_reference.definition(file, name))] == []


def test_the_page_is_up_to_date():
    assert api_reference.PAGE.read_text("utf-8") == api_reference.page(), "run `make docs`"
