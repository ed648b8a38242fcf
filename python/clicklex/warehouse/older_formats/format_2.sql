-- Format 2 filtered out web addresses at export time, so its `is_shareable` does not cover them.

create temporary view query_pairs as
select
    * replace (
        is_shareable
        and not regexp_matches(concat(nl_query, ' | ', keyword_query), '(^| )(www \S+ \S|https? |ftp )')
            as is_shareable
    )
from $stored.query_pairs;
