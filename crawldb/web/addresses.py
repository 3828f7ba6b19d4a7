"""Which addresses belong to the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_CARRY_IPV4 = (ip_network("64:ff9b::/96"), ip_network("::/96"))  # NAT64, IPv4-compatible
_GLOBAL_UNICAST = ip_network("2000::/3")


def is_public(address: str) -> bool:
    ip = _parse(address)
    if isinstance(ip, IPv6Address):
        return ip.is_global and ip in _GLOBAL_UNICAST
    return ip is not None and ip.is_global and not ip.is_multicast


def is_loopback(host: str) -> bool:
    ip = _parse(host)
    return ip.is_loopback if ip else ("." + host.rstrip(".")).endswith(".localhost")


def is_plainly_private(host: str) -> bool:
    """Whether the name alone, with no lookup, shows that a host is not public."""
    return is_loopback(host) or (_parse(host) is not None and not is_public(host))


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """The address, or the IPv4 address that it stands for."""
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    if isinstance(ip, IPv4Address) or ip.is_loopback:
        return ip
    if any(ip in network for network in _CARRY_IPV4):
        return IPv4Address(ip.packed[-4:])
    return ip.ipv4_mapped or ip.sixtofour or ip
