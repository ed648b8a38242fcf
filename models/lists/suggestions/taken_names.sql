{{ config(materialized='ephemeral') }}

select list_name, name from {{ ref('entry_names') }}

union

select list_name, substr(form, 5) as name from {{ ref('phrase_forms') }}
where form like 'the %'
