{# The pieces of `weight` that more than one model uses. docs/method.md explains them. #}

{# A query's vote for a site. However popular a query is, its votes add up to less than one. #}
{% macro votes(site_clicks, query_clicks) -%}
    {{ site_clicks }} / cast({{ query_clicks }} + 3 as double)
{%- endmacro %}


{# How many times more votes a list gives a site than chance would. With none of either, 1. #}
{% macro lift(observed, expected) -%}
    ({{ observed }} + 0.1) / ({{ expected }} + 0.1)
{%- endmacro %}


{# Lift cannot rise far for a list that makes up most of its log, so the site's share is added. #}
{% macro affinity(observed, expected, list_votes) -%}
    {{ clicklex.lift(observed, expected) }} + 5 * {{ observed }} / {{ list_votes }}
{%- endmacro %}


{# Whether a list favours its sites enough more than chance to count for something. #}
{% macro stands_out(mean_lift) -%}
    {{ mean_lift }} >= 1.1
{%- endmacro %}


{# How far clicks are believed over the prior, from 0 with no votes toward 1. #}
{% macro trust(votes) -%}
    {{ votes }} / ({{ votes }} + 0.2)
{%- endmacro %}


{# The log-odds of membership that an affinity gives, against the list's bar. #}
{% macro click_log_odds(affinity, bar) -%}
    5 * ln({{ affinity }} / {{ bar }})
{%- endmacro %}


{% macro probability(log_odds) -%}
    1 / (1 + exp(-({{ log_odds }})))
{%- endmacro %}
