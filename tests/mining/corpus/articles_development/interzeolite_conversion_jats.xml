<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN" "JATS-archivearticle1.dtd">
<article article-type="research-article" dtd-version="1.2">
<front>
<journal-meta><journal-title-group><journal-title>Journal of Invented Porous Solids</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.5555/invented.1003</article-id>
<title-group><article-title>The alkali cation decides what faujasite becomes</article-title></title-group>
<pub-date pub-type="epub"><year>2024</year></pub-date>
<abstract><p>Zeolite Y was treated in alkali hydroxide solutions without any organic. Depending on the cation it changed into chabazite, merlinoite, analcime or Li-ABW. The chabazite was compared with SSZ-13 as a support for copper.</p></abstract>
</article-meta>
<notes><p>This article is invented test data. It reports no real experiment, and its references do not exist.</p></notes>
</front>
<body>
<sec id="s1"><label>1</label><title>Introduction</title>
<p>Interzeolite conversion often outpaces crystallization from amorphous gels. Beta has been converted to ZSM-5 in sodium hydroxide at 150&#160;°C,<sup><xref ref-type="bibr" rid="r1">1</xref></sup> and SSZ-39 is made industrially from USY and a piperidinium cation.<sup><xref ref-type="bibr" rid="r2">2</xref></sup> Zeolite L transforms into levyne if seeds are present.<sup><xref ref-type="bibr" rid="r3">3</xref></sup></p>
</sec>
<sec id="s2"><label>2</label><title>Results</title>
<p>The outcomes are collected in <xref ref-type="table" rid="t1">Table 1</xref>. Potassium gave CHA at 95&#160;°C but the denser MER at 150&#160;°C. In the most dilute caesium solution the parent merely lost its crystallinity. After exchange with copper, the organic-free chabazite was less stable in steam than Cu/SSZ-13.</p>
</sec>
<sec id="s3"><label>3</label><title>Methods</title>
<sec id="s3.1"><label>3.1</label><title>Conversion of zeolite Y</title>
<p>The parent was a commercial proton-form zeolite Y (Si/Al = 5). It was suspended in a solution of LiOH, NaOH, KOH or CsOH, shaken for 1&#160;min and heated without stirring. The products were washed to pH 9 and dried at 80&#160;°C for 16&#160;h.</p>
</sec>
<sec id="s3.2"><label>3.2</label><title>Reference SSZ-13</title>
<p>Sodium hydroxide, aluminium hydroxide and colloidal silica were added to <italic>N</italic>,<italic>N</italic>,<italic>N</italic>-trimethyl-1-adamantylammonium hydroxide (TMAdaOH), giving 20 SiO<sub>2</sub> : 1 Al<sub>2</sub>O<sub>3</sub> : 2 Na<sub>2</sub>O : 4 TMAdaOH : 880 H<sub>2</sub>O.<sup><xref ref-type="bibr" rid="r2">2</xref></sup> The SSZ-13 crystallized in 5 days at 160&#160;°C and was calcined at 600&#160;°C for 6&#160;h.</p>
</sec>
<sec id="s3.3"><label>3.3</label><title>Copper exchange</title>
<p>Both chabazites were exchanged with 1&#160;M NH<sub>4</sub>NO<sub>3</sub> and then with 5 × 10<sup>−3</sup>&#160;M copper acetate at 60&#160;°C for 12&#160;h.</p>
</sec>
</sec>
</body>
<back>
<ref-list><title>References</title>
<ref id="r1"><label>1</label><element-citation publication-type="journal"><article-title>From beta to ZSM-5 without a template</article-title><source>Invented Letters</source><year>2003</year><pub-id pub-id-type="doi">10.5555/cited.1003.1</pub-id></element-citation></ref>
<ref id="r2"><label>2</label><element-citation publication-type="journal"><article-title>Small-pore zeolites from USY</article-title><source>Invented Letters</source><year>2006</year><pub-id pub-id-type="doi">10.5555/cited.1003.2</pub-id></element-citation></ref>
<ref id="r3"><label>3</label><element-citation publication-type="journal"><article-title>Seeded conversion of zeolite L</article-title><source>Invented Letters</source><year>2009</year><pub-id pub-id-type="doi">10.5555/cited.1003.3</pub-id></element-citation></ref>
</ref-list>
</back>
<floats-group>
<table-wrap id="t1"><label>Table 1</label>
<caption><p>Conversion of zeolite Y in gels 1 SiO<sub>2</sub> : 0.1 Al<sub>2</sub>O<sub>3</sub> : <italic>y</italic> MOH : 30 H<sub>2</sub>O</p></caption>
<table>
<thead>
<tr><th>Entry</th><th>M</th><th><italic>y</italic></th><th>Temp./°C</th><th>Time/h</th><th>Product</th></tr>
</thead>
<tbody>
<tr><td>1</td><td rowspan="2">K</td><td>0.8</td><td>95</td><td>96</td><td>CHA</td></tr>
<tr><td>2</td><td>0.8</td><td>150</td><td>48</td><td>MER (CHA)<xref ref-type="table-fn" rid="t1a"><sup>a</sup></xref></td></tr>
<tr><td>3</td><td>Na</td><td>0.6</td><td>150</td><td>48</td><td>ANA</td></tr>
<tr><td>4</td><td>Li</td><td>0.6</td><td>150</td><td>72</td><td>ABW</td></tr>
<tr><td>5</td><td>Cs</td><td>0.1</td><td>95</td><td>96</td><td>amorphous</td></tr>
</tbody>
</table>
<table-wrap-foot>
<fn id="t1a"><label>a</label><p>The phase in parentheses is a minor one.</p></fn>
</table-wrap-foot>
</table-wrap>
</floats-group>
</article>
