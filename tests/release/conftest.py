import pytest
from release.kept import RELEASES, Kept


@pytest.fixture(params=RELEASES)
def kept(request):
    return Kept(request.param)
