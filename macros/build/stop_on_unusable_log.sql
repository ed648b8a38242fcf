{#
    Runs in the transaction of `stg_click_rows`, on which every other model waits. So a log that
    turns out to be damaged halfway through leaves all the tables of the last good build.
#}
{% macro stop_on_unusable_log() %}
    {% set max_rejected_percent = 5 %}
    {% set always_forgiven_rows = 20 %}

    {% if execute and not invocation_args_dict.get('empty') %}
        {% set logs %}
            select
                files.file,
                max(case when click_rows.line is null then click_rows.rejection end) as failure,
                coalesce(sum(click_rows.row_count), 0) as row_count,
                count(click_rows.line) as rejected_count,
                count_if(click_rows.rejection is null and click_rows.query != '' and click_rows.url != '') as pair_count,
                min(click_rows.line) as first_line,
                min_by(click_rows.rejection, click_rows.line) as first_reason
            from temp.main.files as files
            left join {{ this }} as click_rows on files.file_id = click_rows.file_id
            where files.input = 'clicks' and files.layout != 'passed over'
            group by files.file
            order by files.file
        {% endset %}
        {% set logs = run_query(logs) %}

        {% for log in logs %}
            {% if log.failure %}
                {% do clicklex.stop(log.failure) %}
            {% elif log.rejected_count and (
                not log.pair_count
                or log.rejected_count > [always_forgiven_rows, log.row_count * max_rejected_percent / 100] | max
            ) %}
                {% do clicklex.stop('%s: %d of its %d rows cannot be used. The first is line %d: %s.' | format(
                    log.file, log.rejected_count, log.row_count, log.first_line, log.first_reason
                )) %}
            {% endif %}
        {% endfor %}
        {% if logs and not logs | selectattr('pair_count') | list %}
            {% do clicklex.stop(logs[0].file ~ ': no row has both a query and a URL') %}
        {% endif %}
    {% endif %}
{% endmacro %}
