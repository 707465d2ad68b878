"""Any server that speaks OpenAI's chat protocol: llama.cpp, Ollama or a hosted one."""

import logging
from typing import Any

from ..state.errors import BadInputError

Messages = list[dict[str, str]]

log = logging.getLogger("reachsim")


class Model:
    """Without a `name`, it is the first that the server lists."""

    def __init__(self, url: str, name: str | None = None, key: str | None = None, timeout_s: float = 10) -> None:
        try:
            from openai import OpenAI
        except ImportError:
            raise BadInputError('a voice needs the extra `voice`: pip install "reachsim[voice]"') from None
        if not url.startswith(("http://", "https://")):
            raise BadInputError(f"a voice's address is such as http://localhost:11434/v1, not {url!r}")
        self._name, self.timeout_s, self._has_failed = name, timeout_s, False
        self._client: Any = OpenAI(base_url=url, api_key=key or "none", timeout=timeout_s, max_retries=0)

    def reply(self, messages: Messages, most_tokens: int) -> tuple[str, bool]:
        """Its words, and whether it came to their end. They are empty if it fails in any way."""
        try:
            self._name = self._name or self._client.models.list().data[0].id
            answer = self._client.chat.completions.create(
                model=self._name, messages=messages, max_tokens=most_tokens, temperature=0
            ).choices[0]
            self._has_failed = False
            return answer.message.content.strip(), answer.finish_reason != "length"
        except Exception as error:  # it is another's server, and may send anything
            if not self._has_failed:
                log.warning("the voice failed, so plain lines stand in: %s: %.200r", type(error).__name__, str(error))
            self._has_failed = True
            return "", False
