from reachsim.gateway.admission import address_of
from reachsim.gateway.tally import Tally


def test_a_kind_is_logged_at_once_then_as_a_count_and_at_once_again_after_a_quiet_spell():
    tally = Tally((lines := []).append)
    for number in range(1001):
        tally.note("knock", f"knock {number}")
    tally.note("ring", "a ring")
    tally.flush()
    assert lines == ["knock 0", "a ring"]
    tally.flush(after_seconds=0)
    tally.note("knock", "too soon")
    tally.note("ring", "another ring")
    assert lines[2:] == ["1,000 more of knock; the latest: knock 1000", "another ring"]
    assert tally.counts == {"knock": 1002, "ring": 2}


def test_an_ipv6_network_counts_as_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::ffff:2%eth0") != address_of("2001:db8:0:1::1")
    assert address_of("192.0.2.1") != address_of("192.0.2.2")
