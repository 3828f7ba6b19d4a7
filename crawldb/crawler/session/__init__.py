"""Logins and cookies: what each request carries. None of it is ever stored."""
