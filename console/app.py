"""The worker's pages."""

from http import HTTPStatus

from flask import Flask

from ..service.worker import Worker


def create_app(worker: Worker) -> Flask:
    app = Flask(__name__, static_folder=None)

    @app.get("/healthz")
    def health() -> tuple[str, int]:
        return ("ok\n", HTTPStatus.OK) if worker.is_healthy() else ("stuck\n", HTTPStatus.SERVICE_UNAVAILABLE)

    return app
