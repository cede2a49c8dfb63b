-- The host to which a router, such as OpenRouter, passed the call.
alter table raw.calls add column served_by varchar;

update raw.calls set served_by = json_extract_string(reply, '$.provider')
where status = 'OK' and json_valid(reply);
