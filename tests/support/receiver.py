"""A stand-in on loopback for the services that alarms are sent to."""

import json

TOKEN = "s3cret-t0ken"


class Receiver:
    def __init__(self):
        self.received, self.beats, self.down = [], 0, set()

    def __call__(self, environ, start_response):
        inbox = environ["PATH_INFO"].split("/")[1]
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        if inbox == "beat":
            self.beats += inbox not in self.down
        elif inbox not in self.down:
            self.received.append({"inbox": inbox, **json.loads(body)})
        start_response("500 Oops" if inbox in self.down else "200 OK", [])
        return [b""]

    def url(self, inbox, scheme="json"):
        return f"{self.address.replace('http', scheme)}{inbox}/{TOKEN}"

    def take(self, inbox="phone"):
        """The texts that have come since the last look."""
        texts = [each["message"] for each in self.received if each["inbox"] == inbox]
        self.received = [each for each in self.received if each["inbox"] != inbox]
        return texts
