"""The part of the user's Codex config that a judge needs: where prompts go, and how to sign in.

The rest is left out, since it brings MCP servers, hooks and instructions.
"""

import json
import os
import tomllib
from pathlib import Path

from ....core.errors import UnreadableError
from ....core.text import decode
from .judge import JudgeError

_KEPT = """model model_provider openai_base_url chatgpt_base_url cli_auth_credentials_store
forced_login_method forced_chatgpt_workspace_id""".split()


def user_settings() -> tuple[list[str], dict[str, str]]:
    """Arguments and variables. Credentials go into the latter, which other users cannot list."""
    file = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "config.toml")
    try:
        config = tomllib.loads(decode(file.read_bytes())) if file.exists() else {}
    except (OSError, UnreadableError, tomllib.TOMLDecodeError) as error:
        # Without it, the prompts could go to a provider that the user did not choose.
        raise JudgeError(f"{file} cannot be read: {error}", is_final=True) from error
    config |= config.get("profiles", {}).get(config.get("profile"), {})
    kept = {key: config[key] for key in _KEPT if key in config}
    variables: dict[str, str] = {}

    def variable(value: str) -> str:
        variables[name := f"STILLTRUE_CODEX_{len(variables)}"] = value
        return name

    if provider := config.get("model_providers", {}).get(kept.get("model_provider")):
        if token := provider.pop("experimental_bearer_token", ""):
            provider.setdefault("env_key", variable(token))
        for header, value in provider.pop("http_headers", {}).items():
            provider.setdefault("env_http_headers", {}).setdefault(header, variable(value))
        kept["model_providers"] = {kept["model_provider"]: provider}
    return [part for key in kept for part in ("-c", f"{key}={_toml(kept[key])}")], variables


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(value[key])}" for key in value) + "}"
    return json.dumps(value, ensure_ascii=False)
