<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN" "JATS-archivearticle1.dtd">
<article article-type="research-article" dtd-version="1.2">
<front>
<journal-meta><journal-title-group><journal-title>Journal of Invented Porous Solids</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.5555/invented.2003</article-id>
<title-group><article-title>Heteroatoms redirect hexamethonium in hydroxide and fluoride media</article-title></title-group>
<pub-date pub-type="epub"><year>2024</year></pub-date>
<abstract><p>Hexamethonium gives EU-1, ITQ-13 or ITQ-24 according to the elements that accompany silicon. We map these fields with six gels.</p></abstract>
</article-meta>
<notes><p>This article is invented test data. It reports no real experiment, and its references do not exist.</p></notes>
</front>
<body>
<sec id="s1"><label>1</label><title>Introduction</title>
<p>Flexible dications are unselective. Pentamethonium has been used to synthesize ZSM-48 and ZSM-12 from sodium gels at 160&#160;°C,<sup><xref ref-type="bibr" rid="r1">1</xref></sup> decamethonium yields NU-87,<sup><xref ref-type="bibr" rid="r2">2</xref></sup> and hexamethonium with potassium gives an erionite.<sup><xref ref-type="bibr" rid="r3">3</xref></sup></p>
</sec>
<sec id="s2"><label>2</label><title>Experimental</title>
<sec id="s2.1"><label>2.1</label><title>Screening</title>
<p>Hexamethonium bromide was converted to the dihydroxide, R(OH)<sub>2</sub>, on a resin. Every gel contained 1 SiO<sub>2</sub>, 0.25 R(OH)<sub>2</sub> and 10 H<sub>2</sub>O, together with the additives of <xref ref-type="table" rid="t1">Table 1</xref>, which were supplied as GeO<sub>2</sub>, boric acid, aluminium isopropoxide and hydrofluoric acid. Silica came from TEOS. The autoclaves were tumbled at 448&#160;K. Products were washed with hot water and calcined at 853&#160;K for 3&#160;h.</p>
<table-wrap id="t1"><label>Table 1</label>
<caption><p>Additives (mol per mol of silica) and phases</p></caption>
<table>
<thead>
<tr><th rowspan="2">Gel</th><th colspan="3">Framework additive</th><th rowspan="2">HF</th><th rowspan="2">Days</th><th rowspan="2">Phase</th></tr>
<tr><th>GeO<sub>2</sub></th><th>B<sub>2</sub>O<sub>3</sub></th><th>Al<sub>2</sub>O<sub>3</sub></th></tr>
</thead>
<tbody>
<tr><td colspan="7">Fluoride medium</td></tr>
<tr><td>a</td><td>—</td><td>—</td><td>—</td><td rowspan="3">0.5</td><td>21</td><td>ITH</td></tr>
<tr><td>b</td><td>0.1</td><td>—</td><td>—</td><td>10</td><td>ITH</td></tr>
<tr><td>c</td><td>—</td><td>0.02</td><td>—</td><td>18</td><td>ITH + EUO<xref ref-type="table-fn" rid="t1a"><sup>a</sup></xref></td></tr>
<tr><td colspan="7">Hydroxide medium</td></tr>
<tr><td>d</td><td>0.25</td><td>0.02</td><td>—</td><td>—</td><td>15</td><td>IWR</td></tr>
<tr><td>e</td><td>—</td><td>—</td><td>0.02</td><td>—</td><td>14</td><td>EUO</td></tr>
<tr><td>f</td><td>—</td><td>—</td><td>0.1</td><td>—</td><td>30</td><td>amorph.</td></tr>
</tbody>
</table>
<table-wrap-foot>
<fn id="t1a"><label>a</label><p>Trace.</p></fn>
</table-wrap-foot>
</table-wrap>
</sec>
<sec id="s2.2"><label>2.2</label><title>Comparison sample</title>
<p>Zeolite beta was crystallized for 6 days at 413&#160;K from a mixture of fumed silica (6.0&#160;g), sodium aluminate (0.33&#160;g), potassium chloride (0.2&#160;g) and 35% tetraethylammonium hydroxide (21&#160;g). Before testing it was exchanged with ammonium nitrate and impregnated with lanthanum.</p>
</sec>
</sec>
<sec id="s3"><label>3</label><title>Discussion</title>
<p>Fluoride sits in the double four-rings of ITH, as the <sup>19</sup>F signal at −38&#160;ppm shows. Germanium can take over this role in hydroxide media. We never observed the ITT framework, which requires far less water.<sup><xref ref-type="bibr" rid="r1">1</xref></sup></p>
</sec>
</body>
<back>
<ref-list><title>References</title>
<ref id="r1"><label>1</label><element-citation publication-type="journal"><article-title>Chain length and phase selectivity of diquats</article-title><source>Invented Letters</source><year>2003</year><pub-id pub-id-type="doi">10.5555/cited.2003.1</pub-id></element-citation></ref>
<ref id="r2"><label>2</label><element-citation publication-type="journal"><article-title>Decamethonium in NU-87</article-title><source>Invented Letters</source><year>2006</year><pub-id pub-id-type="doi">10.5555/cited.2003.2</pub-id></element-citation></ref>
<ref id="r3"><label>3</label><element-citation publication-type="journal"><article-title>High-silica erionite</article-title><source>Invented Letters</source><year>2009</year><pub-id pub-id-type="doi">10.5555/cited.2003.3</pub-id></element-citation></ref>
</ref-list>
</back>
</article>
