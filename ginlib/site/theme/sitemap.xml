{%- autoescape true -%}
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for language in languages %}
{%- for page in pages %}
<url><loc>{{ site_url }}{{ language.folder }}{{ page }}</loc></url>
{%- endfor %}
{%- endfor %}
</urlset>
{% endautoescape -%}
