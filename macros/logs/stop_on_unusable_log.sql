{#
    Runs in the transaction of `stg_click_rows`, on which every other model waits. So a log that
    turns out to be damaged halfway through leaves all the tables of the last good build.
#}
{% macro stop_on_unusable_log(new_file_ids) %}
    {% set max_rejected_percent = 5 %}
    {% set always_forgiven_rows = 20 %}
    {% set is_pair = "rejection is null and query != '' and url != ''" %}

    {% set troubled_logs %}
        select
            files.file,
            max(case when click_rows.line is null then click_rows.rejection end) as failure,
            sum(click_rows.row_count) as row_count,
            count(click_rows.line) as rejected_count,
            count_if({{ is_pair }}) as pair_count,
            min(click_rows.line) as first_line,
            min_by(click_rows.rejection, click_rows.line) as first_reason
        from temp.main.files as files
        inner join {{ this }} as click_rows on files.file_id = click_rows.file_id
        where files.file_id in (
            select file_id from {{ this }}
            where rejection is not null and file_id in ({{ (new_file_ids or ['null']) | join(', ') }})
        )
        group by files.file
        order by failure nulls last, files.file
    {% endset %}
    {% for log in run_query(troubled_logs) %}
        {% if log.failure %}
            {% do clicklex.stop(log.failure) %}
        {% elif not log.pair_count
            or log.rejected_count > [always_forgiven_rows, log.row_count * max_rejected_percent / 100] | max %}
            {% do clicklex.stop('%s: %d of its %d rows cannot be used. The first is line %d: %s.' | format(
                log.file, log.rejected_count, log.row_count, log.first_line, log.first_reason
            )) %}
        {% endif %}
    {% endfor %}

    {% set first_log = run_query(
        "select min(file) from temp.main.files where input = 'clicks' and layout != 'passed over'"
    )[0][0] %}
    {% if first_log and not run_query('select 1 from ' ~ this ~ ' where ' ~ is_pair ~ ' limit 1') | length %}
        {% do clicklex.stop(first_log ~ ': no row has both a query and a URL') %}
    {% endif %}
{% endmacro %}
