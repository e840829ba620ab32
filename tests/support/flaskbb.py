"""Members of a real FlaskBB, who do everything through its web forms."""

import os
import re
from urllib.parse import urljoin

import pytest
import requests
from bs4 import BeautifulSoup

ADDRESS = os.environ.get("FLASKBB_URL", "")
ADMIN = ("admin", "admin-password")  # as .ci/flaskbb/run installs it
PASSWORD = "a member's password"

needs_server = pytest.mark.skipif(not ADDRESS, reason="FLASKBB_URL is not set; .ci/flaskbb/run starts one")


class Member:
    def __init__(self, name, password=PASSWORD):
        self.name, self.session = name, requests.Session()
        self.session.trust_env = False
        self.session.headers["Connection"] = "close"
        # A name that is taken is refused here, and its owner logs in below.
        email = f"m{name.encode().hex()}@example.org"
        passwords = {"password": password, "confirm_password": password}
        self.submit("auth/register", username=name, email=email, **passwords, language="en", accept_tos="y")
        self.session.cookies.clear()
        self.submit("auth/login", login=name, password=password)
        assert self.open("").select('a[href*="logout"], form[action*="logout"]'), f"{name} cannot log in"

    def open(self, route):
        reply = self.session.get(urljoin(ADDRESS, route), timeout=30)
        reply.raise_for_status()
        return BeautifulSoup(reply.text, "html.parser")

    def submit(self, route, *, form_at=None, **fields):
        """Gives the address at which the form lands."""
        token = self.open(form_at or route).select_one("input[name=csrf_token]")["value"]
        reply = self.session.post(urljoin(ADDRESS, route), {"csrf_token": token, **fields}, timeout=30)
        reply.raise_for_status()
        return reply.url

    def sign(self, text):
        self.submit("user/settings/user-details", signature=text, submit="y")

    def start_topic(self, title, text):
        """For the admin: this release lets a member start one only in a locked forum."""
        return self.submit("1/topic/new", title=title, content=text, submit="y")

    def post(self, topic, text):
        """Gives the new post's id."""
        return self.submit(topic, content=text, submit="y").rpartition("#pid")[2]

    def edit(self, post_id, text):
        self.submit(f"post/{post_id}/edit", content=text, submit="y")

    def write(self, member, subject, text):
        self.submit("conversations/new", to_user=member.name, subject=subject, message=text, send_message="y")

    def conversation(self, subject):
        """The route of the latest with this subject, less its verb."""
        links = self.open("conversations/inbox").select(".conversation-subject > a")
        return next(re.sub("view$", "", each["href"]) for each in links if each.text.strip() == subject)

    def answer(self, subject, text):
        self.submit(self.conversation(subject) + "view", message=text, submit="y")
