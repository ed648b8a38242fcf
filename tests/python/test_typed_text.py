"""Names and values in text as it is typed: with clitics, signs, and no spaces."""

import random

import pytest
from wordfreq import zipf_frequency

import clicklex
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import Example, load_examples, read_examples
from clicklex.evaluation.splits import Split
from clicklex.ingest.word_frequencies import word_frequencies
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.tables import load_lexicon
from clicklex.tagging.evaluation import Scope, System, evaluate_taggers
from clicklex.tagging.training import train_tagger
from clicklex.text.normalize import normalize
from clicklex.text.tokens import tokenize, tokenizer_of
from clicklex.text.words import WordsWithClitics
from clicklex.translation.spelling import as_typed
from clicklex.translation.tables import how_to_get_pairs
from clicklex.translation.training import train_translator
from clicklex.warehouse.connection import open_warehouse
from helpers import write_csv, write_lines

PEOPLE = ["Amara", "Bruno", "Celia", "Dmitri", "Elena", "Farid"]
AIRLINES = ["delta", "united", "northwest", "air canada", "virgin atlantic", "lufthansa"]
LINES = [
    *(f"what is [{name}](person)'s number" for name in PEOPLE),
    *(f"call [{name}](person) now" for name in PEOPLE),
    *(f"un guide sur l'[{name}](country)" for name in ["Irlande", "Italie", "Espagne", "Inde"]),
    *(f"我想去[{name}](city)玩" for name in ["北京", "上海", "广州", "哈尔滨"]),
    *(f"refund [{sum_}](amount)" for sum_ in ["$100", "$25.50", "€40", "£15", "$1,200"]),
    *(f"eat at [{name}](place) today" for name in ["Wendy's", "Arby's", "Nobu", "Denny's"]),
    *(f"watch [{name}](film)" for name in ["Heat", "Days of Heaven", "12 Years a Slave", "Big"]),
    *(f"it was [{face}](mood) really" for face in "👍👎😡"),
    "watch [Mamma Mia!](film)",
    "watch [28 Days Later](film)",
    *(f"fly with [{name}](airline)" for name in AIRLINES),
    *(f"somewhere [{price}](price) please" for price in ["$$", "$$$", "cheap"]),
]


def lexicon_of(**lists):
    return Lexicon.from_weights(
        {name: dict.fromkeys(map(normalize, names), 0.9) for name, names in lists.items()}
    )


def examples_of(folder, lines):
    yaml = ["nlu:", "- intent: ask", "  examples: |", *(f"    - {line}" for line in lines)]
    write_lines(folder / "nlu.yml", yaml)
    return read_examples(folder / "nlu.yml")


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    lexicon = lexicon_of(city=["北京", "上海", "广州", "哈尔滨", "成都"], airline=AIRLINES)
    train_tagger(examples_of(folder, LINES), lexicon).save(folder / "model", lexicon)
    return clicklex.load(folder / "model")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("what is Bruno's number", ["Bruno"]),
        ("What is Greta’s number?", ["Greta"]),
        ("eat at Zaxby's today", ["Zaxby's"]),
        ("un guide sur l'Autriche", ["Autriche"]),
        ("我想去成都玩", ["成都"]),
        ("refund ¥300.", ["¥300"]),
        ("refund -$5.50", ["-$5.50"]),
        ("watch (500) Days of Summer", ["(500) Days of Summer"]),
        ("watch Mamma Mia!", ["Mamma Mia!"]),
        ("watch (Heat)! 🎬", ["Heat"]),
        ("it was 👎🏽 really", ["👎🏽"]),
        ("watch E.T.", ["E.T."]),
        ("fly with delta, northwest", ["delta", "northwest"]),
        ("somewhere $$ please", ["$$"]),
    ],
)
def test_a_value_is_the_characters_that_a_person_would_mark(parser, text, values):
    assert [each["value"] for each in parser.parse(text)["entities"]] == values


def test_a_tagger_learns_from_a_sign_alone(tmp_path):
    numbers = range(11, 31)
    lines = [line for n in numbers for line in (f"take [${n}](price)", f"take [{n}%](share)")]
    lexicon = Lexicon.empty()
    tagger = train_tagger(examples_of(tmp_path, lines), lexicon)
    found = tagger.tag([tokenize("take €77"), tokenize("take 77%")], lexicon)
    assert [slot.name for [slot] in found] == ["price", "share"]


def test_a_classifier_tells_emoji_apart():
    labelled = {"👍": "good", "it was 👍": "good", ":)": "good", "👎": "bad", "it was 👎": "bad"}
    labelled |= {":(": "bad"}
    examples = [Example(tokenize(text), domain) for text, domain in labelled.items()]
    classifier = train_classifier(examples, lexicon := Lexicon.empty(), ["linear"]).classifier
    texts = [tokenize(text) for text in ["👍🏿", "👎", "it was 👎", ":)"]]
    found = classifier.answers(texts, lexicon.match([text.words for text in texts]))
    assert [each["domain"] for each in found] == ["good", "bad", "bad", "good"]


def test_evaluation_holds_a_value_to_the_label_as_written(tmp_path):
    """No tagger can end a value inside "pizzas", so half of these cannot be right."""
    examples = examples_of(tmp_path, ["two [pizza](food)s please", "one [soup](food) please"] * 5)
    evaluation = evaluate_taggers([Split(examples, examples, Lexicon.empty())], ["semi-crf"])
    assert evaluation.f1(System("semi-crf", "no list"), Scope()) == 0.5


@pytest.mark.parametrize(
    ("text", "name", "places"),
    [
        ("明天北京下雨吗", "北京", [(2, 2)]),
        ("東京タワーの高さ", "東京タワー", [(0, 4)]),
        ("パリーグ", "パリ", []),
        ("โรงแรมภูเก็ตราคาถูก", "ภูเก็ต", [(4, 3)]),
        ("서울에서 맛집", "서울", [(0, 2)]),
        ("carte de l’Irlande", "Irlande", [(2, 1)]),
        ("l'Afrique de l'Ouest", "Afrique de l'Ouest", [(0, 3)]),
        ("storia dell'Italia", "Italia", [(1, 1)]),
        ("Tom Hanks's films", "Tom Hanks", [(0, 2)]),
        ("Ankara'da hava", "Ankara", [(0, 1)]),
        ("at Wendy's", "Wendy's", [(1, 1)]),
        ("brunos number", "Bruno", []),
        ("it's late", "It", []),
        ("don't", "Don", []),
        ("O'Brien", "Brien", []),
    ],
)
def test_a_name_is_found_where_no_space_sets_it_apart(text, name, places):
    found = lexicon_of(names=[name]).match([[], tokenize(text).words])
    assert list(zip(found.first_words, found.word_counts, strict=True)) == places
    assert set(found.texts) <= {1}


def test_a_model_of_format_1_reads_words_as_it_was_taught_them():
    words = tokenizer_of({})("J.K. .NET c++17 Bruno's 北京").words
    assert words == ["j", "k", "net", "c", "17", "brunos", "北京"]
    assert lexicon_of(names=["Bruno"]).match([words]).texts.size == 0


@pytest.mark.parametrize(
    ("query", "utterance", "expected"),
    [
        ("h and m hours", "when does H&M open", "h&m hours"),
        ("m hours", "when does H&M open", "h&m hours"),
        ("hours at mall", "hours of AT&T at the mall", "hours at mall"),
        ("macys wi fi", "Has Macy's got Wi-Fi?", "macy's wi-fi"),
        ("barnes and noble", "find Barnes & Noble", "barnes & noble"),
        ("salt and pepper", "buy salt and pepper", "salt and pepper"),
    ],
)
def test_a_query_keeps_the_signs_inside_a_name(query, utterance, expected):
    assert as_typed(query, utterance) == expected


def random_texts(count, most, seed):
    draw = random.Random(seed)
    pieces = ["l'", "d’", "qu'", "'s", "'da", "o'", "it", "a", "ab", "est", "Ile", "J.", "K."]
    pieces += ["เก", *"北京パーา\u0e48서.+&,-"]
    return [
        "".join(draw.choices([*pieces, *" " * 8], k=draw.randint(1, most))).strip() or "a"
        for _ in range(count)
    ]


def write_inputs(folder):
    texts = random_texts(1500, 8, seed=0)
    typed = ["jk simmons", "j k simmons", "J. K. Simmons", ".net", "net", "c++17"]
    places = [
        "北京",
        "上海",
        "广州",
        "深圳",
        "杭州",
        "南京",
        "成都",
        "重庆",
        "武汉",
        "西安",
        "天津",
    ]
    pairs = [(f"请问{name}的天气怎么样", f"{name}天气") for name in places]
    pairs += [(f"我想知道{name}有什么酒店", f"{name}酒店") for name in places]
    clicks = [(text, f"https://{n % 7}.example/", 10) for n, text in enumerate(texts + typed)]
    lists = {
        "random": random_texts(300, 3, seed=1),
        "names": ["J.K. Simmons", ".NET", "C", "C++"],
        "words": ["電影", "电影", "我的", "L'amour", "Amour"],
    }
    return {
        "clicks": write_csv(folder / "log.csv", "query,url,clicks", clicks),
        "lists": [write_csv(folder / f"{name}.csv", "phrase", zip(lists[name])) for name in lists],
        "utterances": write_csv(folder / "said.csv", "text,domain", [(t, "any") for t in texts]),
        "pairs": write_csv(folder / "pairs.csv", "utterance,query", pairs),
        "language": "zh",
    }


@pytest.fixture(scope="module")
def warehouse(build_once):
    with open_warehouse(build_once("typed-text", write_inputs)) as opened:
        yield opened


@pytest.mark.slow
def test_sql_and_python_find_the_same_names(warehouse):
    examples = load_examples(warehouse)
    found = load_lexicon(warehouse).match([example.tokens.words for example in examples])
    in_python = [
        (examples[text].utterance_id, found.list_names[number], first + 1, count)
        for text, first, count, number in zip(*found[2:6], strict=True)
    ]
    in_sql = warehouse.connection.sql(
        "select utterance_id, list_name, first_word, word_count from utterance_matches"
    ).fetchall()
    assert sum(isinstance(each.tokens.words, WordsWithClitics) for each in examples) > 100
    assert len(in_sql) > 1000
    assert set(in_python) == set(in_sql)


@pytest.mark.slow
def test_dots_and_signs_tell_names_apart_and_initials_do_not(warehouse):
    clicks = warehouse.connection.sql(
        "select phrase, clicks + containing_clicks from phrase_scores where list_name = 'names'"
    )
    assert dict(clicks.fetchall()) == {"J.K. Simmons": 30, ".NET": 10, "C": 0, "C++": 10}


@pytest.mark.slow
def test_a_word_is_as_common_as_wordfreq_says(warehouse):
    query = "select phrase, specificity from phrase_scores where list_name = 'words'"
    specificities = dict(warehouse.connection.sql(query).fetchall())
    assert specificities["電影"] == specificities["电影"] < 0.3
    assert specificities["我的"] < 0.3
    assert specificities["L'amour"] == specificities["Amour"]


def test_serbian_is_counted_in_both_its_alphabets():
    zipf = dict(zip(*word_frequencies("sr").to_pydict().values(), strict=True))
    assert zipf["љубав"] == zipf["ljubav"] == pytest.approx(zipf_frequency("Љубав", "sh"))


@pytest.mark.slow
def test_the_translator_reads_chinese_and_mining_says_why_it_could_not(warehouse):
    translator = train_translator(warehouse)
    assert translator.queries([tokenize("请问长沙的天气怎么样？")]) == ["长沙天气"]
    assert "by English words" in how_to_get_pairs(warehouse)
    assert "language is zh" in how_to_get_pairs(warehouse)
