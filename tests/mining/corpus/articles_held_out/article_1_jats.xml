<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN" "JATS-archivearticle1.dtd">
<article article-type="research-article" dtd-version="1.2">
<front>
<journal-meta><journal-title-group><journal-title>Journal of Invented Porous Solids</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.5555/invented.2001</article-id>
<title-group><article-title>Zinc and lithium in tetraethylammonium silicate solutions</article-title></title-group>
<pub-date pub-type="epub"><year>2024</year></pub-date>
<abstract><p>Zincosilicates were crystallized from clear solutions. Lithium favours the beta and VET frameworks, whereas sodium at high alkalinity leads to VPI-7.</p></abstract>
</article-meta>
<notes><p>This article is invented test data. It reports no real experiment, and its references do not exist.</p></notes>
</front>
<body>
<sec id="s1"><label>1</label><title>Background</title>
<p>Framework zinc carries two negative charges and so binds divalent cations. RUB-17 was discovered in a mixed sodium and potassium system at 180&#160;°C,<sup><xref ref-type="bibr" rid="r1">1</xref></sup> and a zincosilicate chabazite has been prepared with TMAdaOH.<sup><xref ref-type="bibr" rid="r2">2</xref></sup> Beryllium behaves similarly in lovdarite and OSB-1.<sup><xref ref-type="bibr" rid="r3">3</xref></sup></p>
</sec>
<sec id="s2"><label>2</label><title>Materials and methods</title>
<sec id="s2.1"><label>2.1</label><title>Hydrothermal runs</title>
<p>Zinc acetate dihydrate and the alkali hydroxides were dissolved in tetraethylammonium hydroxide (TEAOH, 35&#160;wt%), and colloidal silica was added. The molar ratios were SiO<sub>2</sub>/ZnO/LiOH/NaOH/TEAOH/H<sub>2</sub>O = 1/<italic>p</italic>/<italic>q</italic>/<italic>r</italic>/0.6/30. After 2&#160;h of stirring at 25&#160;°C, the solutions were heated statically (<xref ref-type="table" rid="t1">Table 1</xref>). The solids were collected at 10<sup>4</sup>&#160;rpm and dried at 70&#160;°C for 24&#160;h.</p>
</sec>
<sec id="s2.2"><label>2.2</label><title>Nickel exchange</title>
<p>Calcined samples, and a purchased mordenite, were stirred in 0.02&#160;M Ni(NO<sub>3</sub>)<sub>2</sub> at 75&#160;°C for 5&#160;h.</p>
</sec>
</sec>
<sec id="s3"><label>3</label><title>Results and discussion</title>
<p>CIT-6 is the first phase to appear in the presence of lithium, and VPI-8 replaces it on longer or hotter treatment. Nothing crystallized when zinc was omitted. Nickel uptakes are given in <xref ref-type="table" rid="t2">Table 2</xref>.</p>
</sec>
<sec id="s4"><label>4</label><title>Summary</title>
<p>Both zinc and lithium are needed for the large-pore phases.</p>
</sec>
</body>
<back>
<ref-list><title>References</title>
<ref id="r1"><label>1</label><element-citation publication-type="journal"><article-title>A zincosilicate with three-rings</article-title><source>Invented Letters</source><year>2003</year><pub-id pub-id-type="doi">10.5555/cited.2001.1</pub-id></element-citation></ref>
<ref id="r2"><label>2</label><element-citation publication-type="journal"><article-title>Zinc in chabazite</article-title><source>Invented Letters</source><year>2006</year><pub-id pub-id-type="doi">10.5555/cited.2001.2</pub-id></element-citation></ref>
<ref id="r3"><label>3</label><element-citation publication-type="journal"><article-title>Beryllosilicate zeolites</article-title><source>Invented Letters</source><year>2009</year><pub-id pub-id-type="doi">10.5555/cited.2001.3</pub-id></element-citation></ref>
</ref-list>
</back>
<floats-group>
<table-wrap id="t1"><label>Table 1</label>
<caption><p>Products of the zincosilicate runs</p></caption>
<table>
<thead>
<tr><th rowspan="2">Code</th><th colspan="3">Ratio to silica</th><th colspan="2">Conditions</th><th rowspan="2">XRD result</th></tr>
<tr><th><italic>p</italic></th><th><italic>q</italic></th><th><italic>r</italic></th><th>°C</th><th>h</th></tr>
</thead>
<tbody>
<tr><td>L1</td><td rowspan="3">0.03</td><td rowspan="3">0.05</td><td rowspan="3">0</td><td>150</td><td>96</td><td>CIT-6</td></tr>
<tr><td>L2</td><td>150</td><td>240</td><td>CIT-6 + VPI-8</td></tr>
<tr><td>L3</td><td>175</td><td>120</td><td>VPI-8</td></tr>
<tr><td>L4</td><td>0</td><td>0.05</td><td>0</td><td>150</td><td>240</td><td>amorphous<xref ref-type="table-fn" rid="t1a"><sup>a</sup></xref></td></tr>
<tr><td>N1</td><td>0.3</td><td>0</td><td>0.9</td><td>200</td><td>96</td><td>VPI-7</td></tr>
</tbody>
</table>
<table-wrap-foot>
<fn id="t1a"><label>a</label><p>Recovered by evaporating the liquid.</p></fn>
</table-wrap-foot>
</table-wrap>
<table-wrap id="t2"><label>Table 2</label>
<caption><p>Nickel uptake</p></caption>
<table>
<thead>
<tr><th>Zeolite</th><th>Type</th><th>Ni (wt%)</th></tr>
</thead>
<tbody>
<tr><td>L1</td><td>BEA</td><td>2.1</td></tr>
<tr><td>L3</td><td>VET</td><td>0.6</td></tr>
<tr><td>Mordenite</td><td>MOR</td><td>1.4</td></tr>
</tbody>
</table>
</table-wrap>
</floats-group>
</article>
