{#
    Runs in the transaction that stores a log's rows, on which every other model waits. So a log that
    turns out to be damaged halfway through leaves all the tables of the last good build.
#}
{% macro stop_on_unusable_log(new_file_ids, source='click_rows', rows=this, files='temp.main.files') %}
    {% do clicklex.stop_on_rejected_rows(new_file_ids, source, rows, files) %}
    {% if source == 'event_rows' %}
        {% do clicklex.stop_on_unlinked_events(rows, files) %}
    {% else %}
        {% set first_log = run_query('select min(file) from ' ~ files ~ " where source = 'click_rows'")[0][0] %}
        {% set pairs = 'select 1 from ' ~ rows ~ " where query != '' and url != '' limit 1" %}
        {% if first_log and not run_query(pairs) | length %}
            {% do clicklex.stop(first_log ~ ': no row has both a query and a URL') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro stop_on_rejected_rows(new_file_ids, source, rows, files) %}
    {% set max_rejected_percent = 5 %}
    {% set always_forgiven_rows = 20 %}
    {% set is_good = "query != '' and url != ''" if source == 'click_rows' else 'rejection is null' %}

    {% set troubled_logs %}
        select
            files.file,
            max(case when log_rows.line is null then log_rows.rejection end) as failure,
            sum(log_rows.row_count) as row_count,
            count(log_rows.line) as rejected_count,
            count_if({{ is_good }}) as good_count,
            min(log_rows.line) as first_line,
            min_by(log_rows.rejection, log_rows.line) as first_reason
        from {{ files }} as files
        inner join {{ rows }} as log_rows on files.file_id = log_rows.file_id
        where files.file_id in (
            select file_id from {{ rows }}
            where rejection is not null and file_id in ({{ (new_file_ids or ['null']) | join(', ') }})
        )
        group by files.file
        order by failure nulls last, files.file
    {% endset %}
    {% for log in run_query(troubled_logs) %}
        {% if log.failure %}
            {% do clicklex.stop(log.failure) %}
        {% elif not log.good_count
            or log.rejected_count > [always_forgiven_rows, log.row_count * max_rejected_percent / 100] | max %}
            {% do clicklex.stop('%s: %d of its %d rows cannot be used. The first is line %d: %s.' | format(
                log.file, log.rejected_count, log.row_count, log.first_line, log.first_reason
            )) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# One file may well hold no click. All the files of a layout together must hold one. #}
{% macro stop_on_unlinked_events(rows, files) %}
    {% set causes = {
        'ubi': 'no click event has both an object_id and a query. Give the exports of both ubi_queries and ubi_events.',
        'ga4': 'no page_view has a page of search results as its page_referrer. Export all events of the days'
            ~ ' in question, with view_search_results and page_view among them, and with user_pseudo_id.',
        'actions': 'no row with a query and a URL has "click" in its action. If every row is a click, set'
            ~ ' click_columns=action=none.'
    } %}
    {% set unlinked_layouts %}
        with clicks as (
            select file_id, query, referrer_key from {{ rows }}
            where skip_reason is null and url != ''
        ),

        linked_files as (
            select file_id from clicks where query != ''
            union
            select file_id from clicks
            where referrer_key in (select page_key from {{ rows }} where is_search)
        )

        select files.layout, min(files.file) as file
        from {{ files }} as files
        left join linked_files on files.file_id = linked_files.file_id
        where files.source = 'event_rows'
        group by files.layout
        having count(linked_files.file_id) = 0
        order by files.layout
    {% endset %}
    {% for log in run_query(unlinked_layouts) %}
        {% do clicklex.stop(log.file ~ ': ' ~ causes.get(log.layout, 'no row has both a query and a URL')) %}
    {% endfor %}
{% endmacro %}
