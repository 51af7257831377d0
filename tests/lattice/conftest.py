import pytest

DOMAIN = """
version: 1
record:
  winner: text
  loser: text
  crowd?: integer
  scores: [{player: text, goals: integer}]
hold:
  same: {when: winner == loser, reason: a team cannot play itself}
messages:
  win:
    roles: {victor: "entity('team', winner)", beaten: "entity('team', loser)"}
  tally:
    each: scores
    roles: {scorer: "entity('player', item.player)", goals: item.goals}
    any_order: true
  cup: {roles: {victor: "entity('team', winner)"}}
  parade: {roles: {victor: "entity('team', winner)"}}
  gate: {}
document:
  - [win, tally]
  - [cup, parade, gate]
relations:
  - {between: [tally, tally], is: comparison}
aggregate:
  coordinate: [comparison]
"""
WORDINGS = """
refer:
  team: {collective: true, again: [pronoun, short]}
style: {collective: plural}
connect:
  comparison: {join: [", and ", ", while "]}
say:
  win: "{{ victor|subject }} {{ verb('beat', 'defeat') }} {{ beaten|object }}"
  tally: "{{ scorer|subject }} {{ verb('score') }} {{ goals|figure }}"
  cup: "{{ victor|subject }} {{ verb('lift', 'raise') }} the cup"
  parade: "{{ victor|subject }} {{ verb('tour') }} the town"
  gate:
    - "{{ 'the ground'|subject }} {{ verb('be') }} open"
    - "{{ 'the gate'|subject }} {{ verb('be') }} {{ crowd + 0 }}"
"""


@pytest.fixture(scope="session")
def byte_model(tmp_path_factory):
    """Makes random models that read bytes, so that every text gets a score of its own."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    import tokenizers

    torch.set_num_threads(1)
    alphabet = ["</s>", *sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())]
    sizes = {"vocab_size": len(alphabet), "hidden_size": 16, "bos_token_id": 0, "eos_token_id": 0}
    sizes |= {"num_hidden_layers": 2, "num_attention_heads": 2}

    def make(kind="gpt2", seed=0, **settings):
        folder = tmp_path_factory.mktemp(kind)
        reader = tokenizers.Tokenizer(
            tokenizers.models.BPE({byte: n for n, byte in enumerate(alphabet)}, [])
        )
        reader.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=reader, eos_token="</s>")
        tokenizer.save_pretrained(folder)
        torch.manual_seed(seed)
        config = transformers.AutoConfig.for_model(kind, **sizes, **settings)
        network = transformers.AutoModelForCausalLM.from_config(config)
        for weights in network.parameters():  # large enough that the context matters
            if weights.dim() > 1:
                torch.nn.init.normal_(weights, std=0.6)
        network.save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def tiny(byte_model):
    return byte_model()


@pytest.fixture(scope="session")
def cup(tmp_path_factory):
    """A domain whose whole lattice can be listed."""
    folder = tmp_path_factory.mktemp("cup")
    (folder / "domain.yaml").write_text(DOMAIN)
    (folder / "en.yaml").write_text(WORDINGS)
    return folder


@pytest.fixture
def final():
    scores = [{"player": "Muñoz", "goals": 2}, {"player": "Łukasz Şahin", "goals": 1}]
    return {"winner": "Ashby", "loser": "Brell", "crowd": 900, "scores": scores}
