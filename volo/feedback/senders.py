from ipaddress import ip_network

from django.http import HttpRequest


def sender_of(request: HttpRequest) -> str:
    """What tells one reader from another, for a rate limit."""
    address: str = request.META["REMOTE_ADDR"]
    # One household has a whole IPv6 /64 to itself.
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
