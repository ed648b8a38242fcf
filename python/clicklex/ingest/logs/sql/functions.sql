-- How sites write "nobody that we know".
create or replace temporary macro as_id(text) as case
    when length(text) > 9 then text
    when
        lower(trim(text)) not in (
            '', '-', '0', '-1', 'null', '\n', 'none', 'nan', 'n/a', 'anonymous', 'anon', 'guest', 'unknown',
            'undefined', '(not set)'
        )
        then text
end;

create or replace temporary macro salted(text) as md5_number_lower(getvariable('salt') || text);

-- 31 bits: enough to count a few people, and too few to identify one among many.
create or replace temporary macro person_digest(person) as cast(salted(coalesce(person, '')) >> 33 as int);

-- A referrer has no fragment, and GA4 cuts it off after 420 characters.
create or replace temporary macro page_in_session(person, session, url) as md5(
    nullif(person, '') || ' ' || coalesce(session, '') || ' ' || left(regexp_extract(url, '^[^#]*'), 420)
);

-- Trimming is slow, and few URLs need it.
create or replace temporary macro trimmed(url) as case
    when url like ' %' or url like '% ' then trim(url)
    else coalesce(url, '')
end;

create or replace temporary macro path_of(url) as regexp_extract(url, '^(?:\w+://[^/?#]*)?([^?#]*)', 1);

-- The query in the address of a page of results. An item's address may carry it along, and is none.
-- Most addresses have no query, and the first test skips the slow patterns for them.
create or replace temporary macro spelled_query(url) as case
    when not (contains(url, '=') or contains(url, 'earch/')) then null
    when
        regexp_matches(path_of(url), '/[^/]+/[^/]*[\d-][^/]*/?\z')
        and not regexp_matches(path_of(url), '(?i)search|such|recherche|busca|/page/')
        then null
    else coalesce(
        nullif(regexp_extract(url, '(?i)[?&#]search[_-]?(?:query|terms?|text|string|word|key)=([^&#]*)', 1), ''),
        nullif(regexp_extract(url, '(?i)[?&#](?:q|query|search|keywords?|term|wd)=([^&#]*)', 1), ''),
        -- Other sites use these two for numbers of their own.
        nullif(regexp_extract(url, '[?&][sk]=(\d*[^&#\d][^&#]*)', 1), ''),
        case
            when not regexp_matches(path_of(url), '(?i)/(?:results?|advanced|index|all|node|page)/?\z')
                then nullif(regexp_extract(path_of(url), '(?i)/search/([^/.]+)/?\z', 1), '')
        end
    )
end;

create or replace temporary macro searched_for(url) as trim(try(url_decode(replace(spelled_query(url), '+', ' '))));

-- All pages of results for one query are one page.
create or replace temporary macro results_in_session(person, session, query) as md5(
    nullif(person, '') || ' ' || coalesce(session, '') || ' results ' || lower(trim(query))
);

create or replace temporary macro page_or_results(person, session, url) as coalesce(
    results_in_session(person, session, searched_for(left(url, 420))), page_in_session(person, session, url)
);

create or replace temporary macro why_no_click(kind) as case
    when kind not like '%click%' then 'not a click'
    when regexp_matches(kind, '(?:^|[^a-z])(?:no|not|non|un|zero|without)[^a-z]*click') then 'not a click'
    when regexp_matches(kind, 'global|button|btn|filter|facet|sort|pagina|menu|banner|logo|cart')
        then 'a click on a control, not a result'
end;
