"""A conversation through a real, very small language model. The sentences and their labels are model-labelled."""

from functools import cache

import pytest
from lane import lane_pack
from models import model_server
from servers import serve

from reachsim.api import replay
from reachsim.client import Player

pytestmark = pytest.mark.model
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FAIR = {"text": "The harvest fair is cancelled", "known_by": ["keeper", "sam"]}
SENTENCES = {
    "greeting": ["Good morning!", "Hi, how are you?", "Thanks a lot.", "Nice shop you have."],
    "news": ["Any news?", "What's the word on the street?", "Anything happen lately?", "Tell me the latest gossip."],
    "witness": [
        "What did you see at 7:50?",
        "Did you spot anything strange?",
        "Hear anything this morning?",
        "Was anyone about at 7:50?",
    ],
    "alibi": [
        "Where were you at 7:50?",
        "Can you account for this morning?",
        "Where have you been?",
        "What were you up to at 7:50?",
    ],
    "name": ["What do they call you?", "And you are?", "Tell me your name.", "Who am I talking to?"],
    "looks": [
        "Who wears a plum coat?",
        "I'm after someone tall with grey hair.",
        "Know a stout fellow?",
        "Who round here has fair hair?",
    ],
    "address": ["Where's your home?", "Where does Marlow live?", "What is your address?", "Where do you work?"],
    "find": ["Have you seen Marlow?", "Where can I find Marlow?", "Is Marlow around?", "I need Marlow right now."],
    "rumour": [
        "Is the harvest fair really off?",
        "What about the fair?",
        "Know anything of the harvest fair?",
        "Why was the fair cancelled?",
    ],
    "tell": [
        "The harvest fair is cancelled.",
        "I hear that the fair is off.",
        "Bad news: no harvest fair.",
        "They have cancelled the fair.",
    ],
}


@cache
def loaded():
    from transformers import AutoModelForCausalLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL), AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")


def reply(request):
    tokenizer, model = loaded()
    prompt = tokenizer.apply_chat_template(
        request["messages"], add_generation_prompt=True, return_tensors="pt", return_dict=True
    )
    tokens = model.generate(**prompt, max_new_tokens=request["max_tokens"], do_sample=False)[
        0, prompt["input_ids"].shape[1] :
    ]
    return tokenizer.decode(tokens, skip_special_tokens=True), "stop" if tokens[
        -1
    ] == tokenizer.eos_token_id else "length"


def test_a_small_model_understands_better_than_chance_and_the_game_replays_without_it(tmp_path):
    loaded()
    cast = {"keeper": {"home": "shop"}, "sam": {"name": "Marlow", "home": "shop"}}
    starts = {"caller": {"role": "clerk", "location": "here", "at": [2, 2], "knows": "fair"}}
    pack, understood, reworded = lane_pack(tmp_path / "pack", cast, facts={"fair": FAIR}, starts=starts), 0, 0
    with model_server(reply) as (url, _):
        options = "--pack", pack, "--voice", url, "--voice-timeout", 25, "--game", tmp_path / "game"
        with serve(tmp_path, *options) as server, Player(server.address, character="caller", timeout=90) as player:
            player.wait_until(lambda: player.world.tick > 100 and len(player.world.entities) == 2)
            for who in list(player.world.entities):
                player.outcome(player.act("talk", who))
                player.wait_until(lambda: who in player.world.names)  # noqa: B023
            keeper = next(who for who, name in player.world.names.items() if name == "Keeper")
            for topic, sentences in SENTENCES.items():
                for sentence in sentences:
                    (heard,) = player.request("say", target=keeper, text=sentence)
                    answer = player.next_voiced()
                    understood, reworded = (
                        understood + (heard["topic"] == topic),
                        reworded + (answer["text"] != answer["plain"]),
                    )
                    print(f"{sentence} [{heard['topic']}] {answer['plain']} -> {answer['text']}")
    total = sum(map(len, SENTENCES.values()))
    print(f"{understood} of {total} understood, and {reworded} answers reworded")
    assert understood > 2 * total / len(SENTENCES)
    assert replay(tmp_path / "game").diverged_at is None
