<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN" "JATS-archivearticle1.dtd">
<article article-type="research-article" dtd-version="1.2">
<front>
<journal-meta><journal-title-group><journal-title>Journal of Invented Porous Solids</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.5555/invented.1001</article-id>
<title-group><article-title>Germanium and water content select among three frameworks with one imidazolium cation</article-title></title-group>
<pub-date pub-type="epub"><year>2024</year></pub-date>
<abstract><p>A benzylimidazolium cation was screened in fluoride media. Dilute germanium-rich gels give UTL, concentrated ones give BEC, and pure silica gels give MTW or nothing.</p></abstract>
</article-meta>
<notes><p>This article is invented test data. It reports no real experiment, and its references do not exist.</p></notes>
</front>
<body>
<sec id="s1"><label>1</label><title>Introduction</title>
<p>Germanium stabilizes double four-rings. ITQ-22 was first crystallized at 175&#160;°C from an alkali-free germanosilicate gel,<sup><xref ref-type="bibr" rid="r1">1</xref></sup> and ITQ-33 was later obtained from 0.67 SiO<sub>2</sub> : 0.33 GeO<sub>2</sub> : 0.05 Al<sub>2</sub>O<sub>3</sub> : 0.3 HF : 1.5 H<sub>2</sub>O with hexamethonium.<sup><xref ref-type="bibr" rid="r2">2</xref></sup> Boron has a weaker effect of the same kind in ITQ-24.<sup><xref ref-type="bibr" rid="r3">3</xref></sup> We asked how far a single cation can be steered by the inorganic part of the gel.</p>
</sec>
<sec id="s2"><label>2</label><title>Experimental section</title>
<sec id="s2.1"><label>2.1</label><title>Structure-directing agent</title>
<p>1-Methylimidazole (8.2&#160;g) and benzyl chloride (12.7&#160;g) were refluxed in toluene at 110&#160;°C for 24&#160;h. The salt was washed with ether and passed through an anion-exchange resin to give 1-benzyl-3-methylimidazolium hydroxide (BMIOH).</p>
</sec>
<sec id="s2.2"><label>2.2</label><title>Zeolite synthesis</title>
<p>Germanium dioxide (99.99%) was dissolved in the BMIOH solution, and tetraethyl orthosilicate was added. Ethanol and water were evaporated to the target weight before HF (48&#160;wt%) was stirred in. The gels had the composition (1 − <italic>x</italic>) SiO<sub>2</sub> : <italic>x</italic> GeO<sub>2</sub> : 0.5 BMIOH : 0.5 HF : <italic>w</italic> H<sub>2</sub>O and were heated in 15&#160;mL Teflon-lined autoclaves under the conditions of <xref ref-type="table" rid="t1">Table 1</xref>. The solids were washed, dried at 100&#160;°C for 12&#160;h and calcined at 550&#160;°C for 6&#160;h.</p>
</sec>
<sec id="s2.3"><label>2.3</label><title>Characterization</title>
<p>Powder patterns were recorded with Cu Kα radiation. <sup>19</sup>F shifts are referred to CFCl<sub>3</sub>. A commercial zeolite beta (Zeolyst) was the standard for argon adsorption.</p>
</sec>
</sec>
<sec id="s3"><label>3</label><title>Results and discussion</title>
<p>Without germanium the dilute gel did not crystallize, while the concentrated one gave ZSM-12. BEC appeared as soon as germanium was added at low water content, in agreement with earlier work.<sup><xref ref-type="bibr" rid="r1">1</xref></sup> The textural data in <xref ref-type="table" rid="t2">Table 2</xref> are typical of these frameworks.</p>
<table-wrap id="t1"><label>Table 1</label>
<caption><p>Synthesis conditions and products</p></caption>
<table>
<thead>
<tr><th rowspan="2">Run</th><th colspan="2">Gel</th><th colspan="2">Crystallization</th><th rowspan="2">Product<xref ref-type="table-fn" rid="t1a"><sup>a</sup></xref></th></tr>
<tr><th><italic>x</italic></th><th><italic>w</italic></th><th><italic>T</italic> (°C)</th><th><italic>t</italic> (d)</th></tr>
</thead>
<tbody>
<tr><td>1</td><td rowspan="2">0</td><td>5</td><td rowspan="4">175</td><td>14</td><td>MTW</td></tr>
<tr><td>2</td><td>20</td><td>28<xref ref-type="table-fn" rid="t1b"><sup>b</sup></xref></td><td>Am.</td></tr>
<tr><td>3</td><td rowspan="2">0.33</td><td>5</td><td>7</td><td>BEC</td></tr>
<tr><td>4</td><td>20</td><td>7</td><td>UTL</td></tr>
<tr><td>5</td><td>0.5</td><td>10</td><td>160</td><td>10</td><td>BEC + UTL</td></tr>
<tr><td>6</td><td>1</td><td>10</td><td>160</td><td>10</td><td>Q</td></tr>
</tbody>
</table>
<table-wrap-foot>
<fn id="t1a"><label>a</label><p>Am., amorphous; Q, quartz-type GeO<sub>2</sub>. The major phase is given first.</p></fn>
<fn id="t1b"><label>b</label><p>Sampled weekly.</p></fn>
</table-wrap-foot>
</table-wrap>
<table-wrap id="t2"><label>Table 2</label>
<caption><p>Textural properties of calcined samples</p></caption>
<table>
<thead>
<tr><th>Sample</th><th>Framework</th><th><italic>S</italic><sub>BET</sub> (m<sup>2</sup> g<sup>−1</sup>)</th><th><italic>V</italic><sub>micro</sub> (cm<sup>3</sup> g<sup>−1</sup>)</th></tr>
</thead>
<tbody>
<tr><td>Run 3</td><td>BEC</td><td>510</td><td>0.20</td></tr>
<tr><td>Run 4</td><td>UTL</td><td>470</td><td>0.19</td></tr>
<tr><td>Commercial</td><td>BEA</td><td>620</td><td>0.22</td></tr>
</tbody>
</table>
</table-wrap>
</sec>
<sec id="s4"><label>4</label><title>Conclusions</title>
<p>Water content decides between BEC and UTL once germanium is present.</p>
</sec>
</body>
<back>
<ref-list><title>References</title>
<ref id="r1"><label>1</label><element-citation publication-type="journal"><article-title>An alkali-free route to ITQ-22</article-title><source>Invented Letters</source><year>2003</year><pub-id pub-id-type="doi">10.5555/cited.1001.1</pub-id></element-citation></ref>
<ref id="r2"><label>2</label><element-citation publication-type="journal"><article-title>Extra-large pores from concentrated gels</article-title><source>Invented Letters</source><year>2006</year><pub-id pub-id-type="doi">10.5555/cited.1001.2</pub-id></element-citation></ref>
<ref id="r3"><label>3</label><element-citation publication-type="journal"><article-title>Boron in ITQ-24</article-title><source>Invented Letters</source><year>2009</year><pub-id pub-id-type="doi">10.5555/cited.1001.3</pub-id></element-citation></ref>
</ref-list>
</back>
</article>
