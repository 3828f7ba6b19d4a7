"""What libcurl's errors mean, and whose fault each is: the server's, or this machine's."""

import errno
import socket

import pycurl

from crawldb.model import Failure, Fault, Reason

PRIVATE = Failure(Fault.PRIVATE, Reason.PRIVATE)

_BY_CODE = {
    pycurl.E_COULDNT_RESOLVE_HOST: Failure(Fault.CONNECT, "host not found"),
    pycurl.E_COULDNT_CONNECT: Failure(Fault.CONNECT, "could not connect"),
    pycurl.E_URL_MALFORMAT: Failure(Fault.CONNECT, "unusable host name"),
    pycurl.E_SSL_CONNECT_ERROR: Failure(Fault.CONNECT, "TLS handshake failed"),
    pycurl.E_PEER_FAILED_VERIFICATION: Failure(Fault.CERTIFICATE, Reason.UNTRUSTED),
    pycurl.E_OPERATION_TIMEDOUT: Failure(Fault.TIMEOUT, "timeout"),
    pycurl.E_GOT_NOTHING: Failure(Fault.NETWORK, "connection closed with no answer"),
    pycurl.E_PARTIAL_FILE: Failure(Fault.NETWORK, "body cut short"),
    pycurl.E_RECV_ERROR: Failure(Fault.NETWORK, "connection lost"),
    pycurl.E_SEND_ERROR: Failure(Fault.NETWORK, "connection lost"),
    pycurl.E_COULDNT_RESOLVE_PROXY: Failure(Fault.LOCAL, "proxy not found"),
    pycurl.E_SSL_CACERT_BADFILE: Failure(Fault.LOCAL, "CA bundle cannot be read"),
    pycurl.E_OUT_OF_MEMORY: Failure(Fault.LOCAL, "out of memory"),
}
_NO_ISSUER = ("unable to get local issuer", "unable to get issuer", "chain is incomplete")
_OUT_OF_FILES = Failure(Fault.LOCAL, "too many open files")


def of_transfer(curl: pycurl.Curl, code: int, message: str, is_proxied: bool) -> Failure:
    failure = _BY_CODE.get(code) or Failure(Fault.NETWORK, f"network error: {message}")
    if code == pycurl.E_OPERATION_TIMEDOUT and not curl.getinfo(pycurl.REQUEST_SIZE):
        failure = Failure(Fault.CONNECT_TIMEOUT, "timeout connecting")
    if failure.fault is Fault.CERTIFICATE and any(words in message for words in _NO_ISSUER):
        return Failure(Fault.CERTIFICATE, Reason.NO_ISSUER)
    if is_proxied and (of_proxy := _of_proxy(curl, failure)):
        return of_proxy
    if failure.fault in (Fault.CONNECT, Fault.LOCAL):  # the resolver and TLS open files too
        try:
            socket.socket().close()
        except OSError as error:
            return of_socket(error) or failure
    return failure


def of_socket(error: OSError) -> Failure | None:
    """None if another of the host's addresses may do, as on a machine without IPv6."""
    return _OUT_OF_FILES if error.errno in (errno.EMFILE, errno.ENFILE) else None


def _of_proxy(curl: pycurl.Curl, failure: Failure) -> Failure | None:
    tunnel = curl.getinfo(pycurl.HTTP_CONNECTCODE)
    if tunnel >= 300:
        return Failure(Fault.LOCAL, f"the proxy answered {tunnel}")
    has_connected = curl.getinfo(pycurl.REQUEST_SIZE) or curl.getinfo(pycurl.CONNECT_TIME)
    if failure.fault is Fault.LOCAL or has_connected:
        return None
    return Failure(Fault.LOCAL, f"proxy: {failure.reason}")
