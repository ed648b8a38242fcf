"""Every score in plain Python, written from the paper and docs/method.md rather than the SQL.

A log is a Counter of (query, site, url) whose queries are already normalised.
"""

import hashlib
import math
from collections import Counter, defaultdict
from itertools import pairwise


def clicks_by_query(log):
    by_query = defaultdict(Counter)
    for (query, site, _), clicks in log.items():
        by_query[query][site] += clicks
    return dict(by_query)


def paper_scores(log, phrases, min_clicks=10, top_sites=10_000, background_queries=None):
    """Equations 4 and 6 for each phrase with enough clicks."""
    by_query = clicks_by_query(log)
    totals = sum(by_query.values(), Counter())
    top = set(sorted(totals, key=lambda site: (-totals[site], site))[:top_sites])

    def pooled(queries):
        counts = Counter()
        for query in queries:
            for site, clicks in by_query[query].items():
                counts[site if site in top else "(other)"] += clicks
        return counts

    shuffled = sorted(by_query, key=lambda query: hashlib.md5(query.encode()).hexdigest())
    sample = pooled(shuffled[:background_queries])
    background = {site: sample[site] or 0.5 for site in pooled(by_query)}
    scored = [phrase for phrase in phrases if by_query.get(phrase, Counter()).total() >= min_clicks]
    listed = pooled(scored)

    def ratio(site):
        return listed[site] / listed.total() / (background[site] / sum(background.values()))

    scores = {}
    for phrase in scored:
        own = pooled([phrase])
        scores[phrase] = (
            sum(clicks / own.total() * ratio(site) for site, clicks in own.items()),
            sum(clicks / own.total() * math.log(ratio(site)) for site, clicks in own.items()),
        )
    return scores


def language_model(log):
    """A function from a phrase to its log-probability under Witten-Bell bigrams."""
    followers, unigrams = defaultdict(Counter), Counter()
    for query in clicks_by_query(log):
        for previous, word in pairwise(["<s>", *query.split(), "</s>"]):
            followers[previous][word] += 1
            unigrams[word] += 1

    def probability(previous, word):
        alone = (unigrams[word] + 1) / (unigrams.total() + len(unigrams) + 1)
        seen = followers[previous]
        return (seen[word] + len(seen) * alone) / (seen.total() + len(seen)) if seen else alone

    return lambda phrase: sum(
        math.log(probability(*pair)) for pair in pairwise(["<s>", *phrase.split(), "</s>"])
    )


def weights(log, specificity):
    """`weight` for each phrase, given a dictionary of the phrases' specificities."""
    by_query = clicks_by_query(log)
    page_votes = Counter()
    for (query, site, url), clicks in log.items():
        page_votes[site, url] += clicks / (by_query[query].total() + 3)
    log_votes, capped = Counter(), Counter()
    for (site, _), page in page_votes.items():
        log_votes[site] += page
        capped[site] += min(page, 1)

    def votes_of(queries):
        votes = Counter()
        for query in queries:
            for site, clicks in by_query[query].items():
                votes[site] += clicks / (by_query[query].total() + 3)
        return votes

    exact, inside, votes = {}, {}, {}
    for phrase in specificity:
        longer = [query for query in by_query if f" {phrase} " in f" {query} " and query != phrase]
        longer.sort(key=lambda query: (-by_query[query].total(), query))
        exact[phrase] = votes_of([phrase] if phrase in by_query else [])
        inside[phrase] = votes_of(longer[:100])
        scale = specificity[phrase] / (inside[phrase].total() + 0.5)
        votes[phrase] = exact[phrase] + Counter({s: v * scale for s, v in inside[phrase].items()})
    list_votes = sum(each.total() for each in votes.values())

    def site_affinity(phrase, site):
        observed = sum(each[site] for other, each in votes.items() if other != phrase)
        others = 1 - (exact[phrase][site] + inside[phrase][site]) / log_votes[site]
        expected = list_votes * capped[site] / capped.total() * others
        return (observed + 0.1) / (expected + 0.1) + 5 * observed / list_votes

    affinity = {
        phrase: sum(v * site_affinity(phrase, site) for site, v in each.items()) / each.total()
        for phrase, each in votes.items()
        if each
    }
    bar = 1.2 * math.sqrt(sum(votes[p].total() * a for p, a in affinity.items()) / list_votes)
    say = {phrase: exact[phrase].total() * specificity[phrase] for phrase in affinity}
    clearing = sum(say[phrase] / (1 + (bar / affinity[phrase]) ** 5) for phrase in say)
    purity = (clearing + 30) / (sum(say.values()) + 30)

    result = {}
    for phrase, each in votes.items():
        prior, trust = specificity[phrase] * purity, each.total() / (each.total() + 0.2)
        odds = (prior / (1 - prior)) ** (1 - trust) * (affinity.get(phrase, bar) / bar) ** (
            5 * trust
        )
        result[phrase] = odds / (1 + odds)
    return result
