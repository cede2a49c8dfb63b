{# How the evidence check cuts a text into sentences and words. #}

{# Every character is kept. A line ends a sentence unless lower case follows or a currency sign waits for its number.
   A stop ends one after two small letters or digits, so "U.S." does not. Nor do the abbreviations of the seed, as in
   "Gov. Brown" and "Dec. 12". #}
{% macro sentences_of(text) -%}
    {%- set stop = '[\\p{Ll}\\d%)]{2}[.!?]["”’)]* +' -%}
    {%- set at_lines = 'replace(replace(' ~ text ~ ", chr(1), ' '), chr(10), chr(10) || chr(1))" -%}
    {%- set rejoined = 'regexp_replace(' ~ at_lines ~ ", '\\x01(\\p{Ll})|(\\p{Sc}\\n)\\x01', '\\1\\2', 'g')" -%}
    {%- set written = 'regexp_escape(lower(abbreviation))' -%}
    {%- set never_ends = any_of('abbreviations', written, "lower(kind) = 'never_ends'") -%}
    {%- set before_number = any_of('abbreviations', written, "lower(kind) in ('may_end', 'before_number')") -%}
    string_split(regexp_replace(
        regexp_replace({{ rejoined }}, '({{ stop }})([\p{Lu}\d"“(])|([。！？])', '\1\3' || chr(1) || '\2', 'g'),
        '(?i)\b({{ never_ends }} +)\x01|\b({{ before_number }} +)\x01(\d)', '\1\2\3', 'g'
    ), chr(1))
{%- endmacro %}


{# In order and in lower case, without accents. "n't" is "not". Chinese and Japanese have no spaces, so there each two
   characters side by side stand in for a word. #}
{% macro word_list(text) -%}
    {%- set unspaced = '\\p{Han}\\p{Hiragana}\\p{Katakana}ー' -%}
    {%- set plain = 'replace(replace(lower(strip_accents(' ~ text ~ ")), 'n’t', ' not'), 'n''t', ' not')" -%}
    string_split(trim(regexp_replace({{ plain }}, '(?:[^\pL\pN ]|[{{ unspaced }}])+ ?', ' ', 'g')), ' ') || case
        when strlen({{ text }}) > length({{ text }}) and regexp_matches({{ text }}, '[{{ unspaced }}]') then
            regexp_extract_all({{ text }}, '[{{ unspaced }}]{2}') || regexp_extract_all(
                regexp_replace(' ' || {{ text }}, '[^{{ unspaced }}][{{ unspaced }}]', ' ', 'g'), '[{{ unspaced }}]{2}'
            )
        else []
    end
{%- endmacro %}


{# A page's word is known by its first six letters. #}
{% macro word_key(word) -%}
    left({{ word }}, 6)
{%- endmacro %}


{% macro stem_of(word) -%}
    {{ word_key('regexp_replace(' ~ word ~ ", '^(.{3,}?)(?:ies|ied|ing|ed|es|ly|an|[aesy])$', '\\1')") }}
{%- endmacro %}


{% macro stop_word_pattern() -%}
    {{ any_of('stop_words', 'regexp_escape(lower(word))') }}
{%- endmacro %}


{# The stems of a text's words, without those that say nothing. #}
{% macro stems_of(text) -%}
    list_transform(
        list_filter({{ word_list(text) }}, lambda word: not regexp_full_match(word, '{{ stop_word_pattern() }}|\d*|.')),
        lambda word: {{ stem_of('word') }}
    )
{%- endmacro %}


{# Null for the Latin script. A fifth of the characters decide. #}
{% macro script_of(text) -%}
    case
        when strlen({{ text }}) < 1.15 * length({{ text }}) then null
        {%- for script, letters in {
            'Chinese or Japanese': '\\p{Han}\\p{Hiragana}\\p{Katakana}', 'Korean': '\\p{Hangul}',
            'Cyrillic': '\\p{Cyrillic}', 'Arabic': '\\p{Arabic}', 'Hebrew': '\\p{Hebrew}', 'Greek': '\\p{Greek}',
            'Thai': '\\p{Thai}', 'Indic': '\\p{Devanagari}\\p{Bengali}\\p{Tamil}\\p{Telugu}'
        }.items() %}
            when 5 * length(regexp_replace({{ text }}, '[^{{ letters }}]+', '', 'g')) > length({{ text }})
                then '{{ script }}'
        {%- endfor %}
    end
{%- endmacro %}


{% macro on_one_line(text) -%}
    trim(regexp_replace({{ as_written(text) }}, '\s+', ' ', 'g'))
{%- endmacro %}
