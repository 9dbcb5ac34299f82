"""The flows, which decide which screen follows which.

A flow is a generator. It yields a menu or a request, and is sent the answer: `picked = yield Menu(...)`.
"""
