import pytest

from volo.server.proxies import behind_proxies


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("203.0.113.7:51234", "203.0.113.7"),
        ("[2001:db8::7]:51234", "2001:db8::7"),
        ("2001:db8::7", "2001:db8::7"),
        ("fe80::7%eth0", "fe80::7"),
        ("198.51.100.1, 203.0.113.7, 127.0.0.1:4000", "203.0.113.7"),
        ("198.51.100.1, unknown", "0.0.0.0"),
        ("198.51.100.1,", "0.0.0.0"),
    ],
)
def test_the_client_is_always_a_bare_address(forwarded, client):
    site = behind_proxies(lambda environ, start_response: environ["REMOTE_ADDR"], ["127.0.0.1/32"])
    assert site({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}, None) == client
