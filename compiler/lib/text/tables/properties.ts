// Written by scripts/unicode-tables.ts from Unicode 17.0. Do not edit.

export const PROPERTIES = `
!Lu!Uppercase_Letter!#b5BbY?)/I)))))))))))))))))))))))))))))))))))))))))))))))))))))))*)))))))))))))))*)))))))))))))
)))))))))))))))))))))))))))))))))*))))+*)))*)+*,)*)++*)*)))))*))*))*)+)))*+)/)*)*)*)))))))))))))))*)))))))))))))))))
*)*))+))))))))))))))))))))))))))))))))))))))))))))))))))))))))))/*)**)),))))))))fE)))+)0).))+)))*)9)1K)*++))))))))))
)))))))))))))-)*))**[X)))))))))))))))))))))))))))))))))1))))))))))))))))))))))))))))))))))))))))))))))))))))))*)))))
)))))))*)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))*NbzEN))-)nV
bJbm3).S*+g0))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))))))))))))))))))))))))))1))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))))))))100.20000.3)))))))00b<,4,4,4-3,f*),)++*+*)+-.)))))),*,2*-)b1)bvHXX))+*)))))),))*)0+))))))
))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))0))),)t|1)))))))))))))))
))))))))))))))))))))))))))))));)))))))))))))))))))))))))))cG)))))))))))))+))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))2))))*)))))))),)))*)))+))))))))))))))))))))-)-))))))))))))))),)))*))))))))))))))))@)oj/BxAPcHLd(3
)7)/)*be*[d)>bz6HoaXHb4AqsGBBBBBB))**)***,)0BBB*),*0)/C*),)-))+/CBBBBBBBBBBBFAIAIAIAIAI)cyMJ#!Ll!Lowercase_Letter!#
bUBb.)Q@)0)))))))))))))))))))))))))))))))))))))))))))))))))))))))*)))))))))))))))*))))))))))))))))))))))))))))))))))
))))))))))))*))))+*)))*)+*,)*)++*)*)))))*))*))*)+)))***+.)*)*))))))))))))))))*)))))))))))))))))**)))+)))))))))))))))
)))))))))))))))))))))))))))))))))))))))))))/*)**)),))))))))b9*BdM)))+)++:)CK)*++)))))))))))))))))))))))-))*)**[X))))
))))))))))))))))))))))))))))))1)))))))))))))))))))))))))))))))))))))))))))))))))))))*))))))))))))*))))))))))))))))))
))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))XQbzCS*+oH.blV1))c5Tb35)JbZ)))))))))))
))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))1))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))10.20000.200006*000000-)*.)++)*0,**002+)*f6)+*+)C),),)**0,,)b))bwCX))+*)))))),))*).-)))))))))))))))))))))))))))))
)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))*/))),)4N))-)t{+)))))))))))))))))))))))))))))))
))))))))))))));)))))))))))))))))))))))))))cG))))))))))))+)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
))))0))))*))))))))),)))*))+))))))))))))))))))))-)-))))))))))))))),)))*)))))))))))))))B)+)pQS-1/bDna0/4-uABxIPcHLc[3)
7)/)*beC[c=>bz6HoaXHb/AqsFBB/):BBB,)))/)3BBBBBBBBBBBBBBBBBDDA).BA).BA).BA).BA).))bf@2)<..bt+J#!Lt!Titlecase_Letter!#
iM)*)*)N)ezI000004)7)W)#!Lm!Modifier_Letter!#n4:,46-/)))cE)-)j2)e>)d0*f1*,)G)1)+)d,)d3)xP)c?)kU)bdN)c+)lO)iX.d:b35)J
Mn5)5)85b}?*eI)dK)j))S--)bU*bQ+sgV)y*.f2)c2)D*c91bD)?)c(,+*j))>)cI)c,)=*b[,1)nxJ)U*biP.)R)1|?)H)gE)co3)mv*,jP+P*kF5
b4*))6*kp(,)/)*h|5b2dU/s-)k3)l7)#!Lo!Other_Letter!#d6)7)eX),,e(*pVC,,UH)2K*)bW))@*2+*)8))FEbM3)@I=>RA/3-@)/8Qb/b*+):
)/287,0***>)/))+,+)8)5*)+6*2)0.,**>)/)*)*)*G,));+81)+)>)/)*)-+):)7*?)30***>)/)*)-+)F*)+7)9)).++),+*)))*+*+++4>)b(0)+
)?)8+)B+)***F),0)+)?)2)-+)F+)*7*91)+)Q*)8)-+0+@.-:+@)1))*/b.X)*4.b/*)))-)@)))2)*1)*-?,H)b30)LC-c3S<)8.,,+)+*/+,54)c1
g9),*/))),*Q),*I),*/))),*7)b-),*b7M8c1lX*9)B-b?.0/:5;6:65)+7b(P)b7K)b)/-*J))-b:2GYF*-3T,Bb*?1b)d<W90b*F5*2TBLQ+2Fc1,
).)*+)uR,b}Wb,@?1/)/)/)/)/)/)/)/kG)b)),bJ0))bN,)-S)bR9HX8jTegPb4no-)v[b7P0f0,82*b6)Yb:d5)b[)+/)+),)?Eb(6Zb2.+))*3D2?
AE/WU-*12-)Q?+)0<8).+)+Z))+**-*)))@*+3/)6.*.*.1/)/cQKEheT4?,YfmDh**c*b7))2)5)-)))*)*)c,Ig[:b4*b*P4c4-)cGc)2)U*G+.*.*
.*+K4)B);)*)7*6Jc;hAE+YWH5<)0.N2F*L,0c@bBbVP0b(bPb(4f[1>20cX.*))T)*+)*?2?1Gb5;)*2>2B.BNb,.*b4)7,)+)ERE+EK0)DCb*2>2;5
:c.b=dCLN,))fTR.*8+)*b,E2)0>R:V=C?4b)b-**)5UHABLE)*)0K+)4X6,=)))K:)A;*b3/))),)7)2/WN0***>)/)*)-+):)4-F2))*))N))A)))T
b):,<+FX<*))dDWQ,LX<)b/S5)b;CM/dETe+0*)*0)*)@7)))bR0*O8)))D)2P/)=)3V;):b=dSIG1)M9)YFc0/)*)N=)A.)*)H6)?Q)*f(;7))5)Jc<
)bCrNe>dPbuLbU7uH9.AcqS-l3elEFbdVkY/G9bC9F:X[=-;i;PhQb?-)d;evZQHbUc3frIfG7)E+*)6,0hHbo<c+-5+1/2ftD)jIUI)g1F:Tj8Ce=F*
)d[G)+)*)/*-1)e9/),)*)7)dQzO,)C)*))*))2),)))).),))))))+)*))*))))))))))*))*,)/),),)))2)9-+)-)9cz(|lDHcy6*dv**exM7lZ
br>k>}Zde[-fn6#!LC!Cased_Letter!Lu Ll Lt ##!L!Letter!LC Lm Lo ##!Mn!Nonspacing_Mark!#oPc0f7-f-U)))*)*))b<3X=8)bY/*.*
*),K)FCbO3b.11)@,)1)+)-S+b/1R@)Hb+))),0,)+/2*E)b.),,0)<*B)**b-),*,**++)F*+)3*b-),-)*,)<*>.))b.)*)),0)/*3*F)b1)4)Z)+)
b+))+-+),/*3*E)b.)*).)-*<*D*b-*,,0)<*E)b<)/+))bN)*/40bV)*13/b=*C)))))b+6)-)*-3)L1)bZ,).)***A*,+8,5)**.)7)nC+s2+E*F*F
*b4*)/0)*31)U+))c5*J)c6+,*1).+e3**)b.))/))))*0.2*)X6)G*4<,X))-))-)P14*H,**)+b,))*+))+b.0**cX+)5)/,).)+*dRb4nT5,)+4
b~*+cM)bTHkJ,c+*tk,),2H*bD*f4)+),)A*-)cW*B:5)N0A3V+X)*,**O)b7.****4)0)W)[))+**-*))R*0)eF)*),)m~T)o1888sM)e:)cU-bc.+)
*-,P+,)d1*l),b5-g-*bA.b:3Y,c;)b*7Q)**2+Y,**/)b1+L-)0b2)4*b(12,*)bS+*))*.)*)d))+0=*b-*+)M/+-b:.5)))))6*bI0*+))?)bH.))
,*)*eF,.*)*C*bI0*))*c*)))*.))bY)))*,)-e[1)*eX*)),)cP,**,)H2P.*,0)1.*+V5)*dR))+))dU/).))bF>*/)*)*c:.+))*)/))b<*+)))gK
*3*b(--)))?)dmU).7hk@4++bs(-b//u0)b3,bE)mrL*daAV*?k@+90*/F,cT+bi+b+,Z0)6)>-)7{0/)9*/)*)-bX)d,/h3)b1,jP,eV*eK)*)/*-)
j./c-/q}a=eH#!Mc!Spacing_Mark!#bo;)b+)*+0,)*Z*b.+.***2)S)b.+b6)b.+0))*b)*b.))).***2)bZ*)*++)+2)Q+b1,b1*b.))-**)*1*D)
6*b.+-+)+2)R*b?+.0:*g:*b3)d7*,).)**A*2+*/=**.*)2+bbT)F)cA)/0)*gJ,*+,*).e8*b.)))1))*0.cQ)X)-))-)*b1)F),**)b0)*+))+*X0
0*d7)=)deF*tuC**)bL*Z8cN*W)X*,**+c.***@)U)))c-)**-)eE*)*)*))qmK)))c?)U+,*c3)@*b/)X+1*5)bQ++*))d6+G*b.*),***+1)2*bH+/
)*)),)*))bY+0*+)c*+.)),*)eE+.,*)c1+0*))c-))*.)b[))*,)f)+1)eO.)*,)*)))cN+0,,)bH)E*b2)dU)+)))dS)6)c*)/)*)e--,*))gN*4)X
*0*))ky@+cjHb+c(*p~O*..#!Me!Enclosing_Mark!#w8*dt8)ba.,)+v|?+#!M!Mark!Mn Mc Me ##!Nd!Decimal_Number!#X2ba62cF2dR2hX2
c62c62c62c62c62c62c62c62c62bT2c62b:2f:2b:2bfR2N2fP2c@2d22.2dB2bJ2cF2.2ws62n*2N2dR2>2bJ2hR2nt*2|22blZ2.2p82c@2b02cP2
f:2gF2c62h22bZ2.<b@2i.2bZ2mN2bJ2eN2b:2b*2gV2ky.2bp*2bJ2cF2k62ptZ2bx8ZbpD2i.2jJ2eO2q=2dbB2#!Nl!Letter_Number!#dwV+bv;
K*,cl:)A16+to32oyHb)iT)0)cF-fi:c/mlQ+#!No!Other_Number!#d>*-)*+bp9.h4.c8+cE/e1/91i92uM<vW2j4)bc=)+..2dR8Q)nZb0bB>m.F
{I)wD,cJ2F0)7H2O7ti0.or5Ub5,9*gECL,zH0A/O1b?->.d,**8*Vb41b(*F+b?-c(0@0Q/g:.gPGd*2R,c0/cF<h7<zY*i61qO;q;=mlR/p:?qn-<4
<c,AdoV1rUb/)+),b@U)7sB5#!N!Number!Nd Nl No ##!Pc!Connector_Punctuation!#bS)fgW*;)bgm6*@+eG)#!Pd!Dash_Punctuation!#U
){<)[)ck1)tQ)bjE.ciY)*)G*,)D)iF);)c/)bdw(*M)2)d5)ckP)g.)#!Ps!Open_Punctuation!#P)Z)G)cmF)))bg6)bqN)+)N)b+)7)m2)))F)
uV)))))))))))))bD)H)))))))))hP)))))))))))))))))))))b4)))I)u=)))))))A):)))))))i4)))))))))+)))))))*)bdtU)e/)E)))))))))
))))))+)9)))))d6)Z)G)+)*)#!Pe!Close_Punctuation!#Q)[)G)cmE)))bg6)brE)b+)7)m2)))F)uV)))))))))))))bD)H)))))))))hP)))))
))))))))))))))))b4)))I)u=)))))))T)))))))i4)))))))))+)))))))**bdtR)e1)E)))))))))))))))+)9)))))d6)[)G)*)*)#
!Pi!Initial_Punctuation!#d7)feL)***)A)chT))),)*)7)+)#!Pf!Final_Punctuation!#dG)fe=)+)D)chT))),)*)7)+)#
!Po!Other_Punctuation!#I+)+*))))*2*+*C)b8)-)6*/)nB)0)iZ.Q)b*)*)*)T*<*)*5))+b>,bZ)S6eA+b*7G)f)*2)cL)c8)c9)hB)4)h+)bN)
2*d47))c0)b>-,*c/.d7)lP1oU)c<+b;*d)+)+M.),g)*e0*c@/).d,*2/D+c<,b/-b2*b403)q**0001*,*++3)))2cc*,)*c0)cO*,+*)*1)*))**2
-)2*,)))5*+i4+b-)dI)tb.*f1+bW)2)c3.h8,bJ*P+))Y*W)bU58*c<,c>*8*eQ)no</*)>)<**,++),/+.))*cU+)+*))))*2*+*C)L)**hV+mT)X)
hZ)o7)dS)G)f41N)c0/b6/bM,pO)cD-T,dI/c-*),c>,X*bC,,)5))+bL.c+)fN*)*c2-2*))c()eR?c)+D5b@)cB+eT)f,+c[)bP0bG+)-bQ2e/)bS-
R*m=*b>5d;)vT-b{D*jrW*cE)b5-0)kH+fK,g7)mrP)e|3-b{;)qF*#!P!Punctuation!Pc Pd Ps Pe Pi Pf Po ##!Sm!Math_Symbol!#S)8+b1
)))U),)M)G)oN)k/+ej/)5)O+5+cK)O-.)b8--*,)*)*)/)G**)))Gf0H*bN)FAP.j))1)b*0c/)g@-*G28eXcC>b3,H*eZX=*.bed8)pT))+d0)8+b1
)))cC).,ch-*bbw()bi@)A)G)A)G)A)G)A)G)A)dy,*bsF1#!Sc!Currency_Symbol!#L)c=,y1)c;)jF*jF*/)eM)f+)l1)br7)bn0JwgV)oc3)c,)
cZ)e3*+*fh:,bcaF)brL)#!Sk!Modifier_Symbol!#bR)))b;).),)+)k),46-/)))9c5)6*yJ)dy4))+3+5+5+5*cvP*tmS?1*b[*sP)6*nf29r/))
)d.)bkbK-#!So!Other_Symbol!#d2)*),)))sQ)f.*c?*dZ)2);*eO)jW)h1)cB.))cD)d[)Q)hC+7))+*.<)))))cE0).)*-,dQ*o@2nW)nV)d)JgQ
211|/*),)*2))*..)))))),)3*6))*))b.*1-*,)*)*)/)G**)))Gf00,<*/*bE)FAP.b<>3bEbB>dC)1)b*0c/)ePTTb4eXjTX=*.O*cJe=.gU*VB)
bM4e.B8,)5*4)=*.*g@*,2HN1)8G3F0)7H2O7g0egPb4og0b+qI,2*))l)+nk18h)8b4*b*0U+j8)+),*5*g)1b-9*+)5+)WUbbV*l;)tT0bl:)bm50,
9mkJ,-)nk>)cpOeH2++i<.?78bTc4b0eN2O*b0-+>*/F,b1=b6+)dFbKwYjTb+,Z0)6)*bd<)bzX)cA)nUT,bX47*7)7)M?d-b,E5T,1/*6.cZeS-o)+
9+5+e2.4,)74,b,02.P0F*4,*b2gH06*5+3+b-)),8*4,2/cS)bP2)#!S!Symbol!Sm Sc Sk So ##!Zs!Space_Separator!#H)c?)drK)bqO3L)W
)cqX)#!Zl!Line_Separator!#fi8)#!Zp!Paragraph_Separator!#fi9)#!Z!Separator!Zs Zl Zp ##!Cc!Control!#(HbSI#!Cf!Format!#
d9){2.>)dL)Y)h<*bD)coK)bj8-B-Y-)2bgpK)eQ+cwA)7)fy28wl<,dm?0rbwN)FbT#!Cs!Surrogate!#bfn<bj<#!Co!Private_Use!#bgwPed,
ttiPbma6*bma6#!Cn!Unassigned!#r,*.,/)))<)hI)N*Z*+)b+0C,.3f2)b0*bY6b/*Y*7)D*))3-J-eE)0***>)/))+,*1***,0),*)-*A*+).,**
>)/)*)*)**))-,**++)/,))/92+)1)+)>)/)*)-*2)+)+*)7,*4//)+)0***>)/)*)-*1***+/+,*)-*:2*).++),+*)))*+*+++4,-++),*).)6=-5)
+)?)8*1)+),/*)+)**,*2/>)+)?)2)-*1)+),/*-+),*2)+45)+)[)+).,8*B)+):+@)1))*/+),.)))0.2*+4b.,EM*)))-)@)))?*-)))/)2*,Hb<)
L,O)L)7)5MdR))-)*h5),*/))),*Q),*I),*/))),*7)b-),*b7*H+B.bJ*.*mU+bM/>1@1<45)+)*4bR*2.2.B.bM/S-b:2G)4,4,)+R*-3T,B.3+b2
*b5)E*3.2.6*V*4<bA)d20b0+7+b2-S*30S-k6*.*N*.*0)))))))G*b))7)6*.);*+)1)bY)4*C)5+J6I7cL,mR>3=beT*h:-U))-)*b,/*6@1/)/)/
)/)/)/)/)/)c>JB)bM4e.BbD)bJ*b[-S)bR)bJ1X)sx9+b+1gL<dD0e5<b0+2.b,0b:04.c43F+bB)3,I)b+16*2*b[@D2.*.*.1/)/)b0,c>*2.heT4
?,Y,ftB*c*N/4--B)-)))*)*)mBHR.[);),,-)cG*))dJ+.*.*.*++/)/2-*4)B);)*)7*6Jc;-+,U+bL)5+)WVcBE+Y7D,L1F-S-F)M,6Rd**2.L,L,
P0b(34)7)/)*)3)7)/)*+b(4f[1>20@.)R)1b9.*))T)*+)*?)b<01X;)*-I+C-CNb,,<*Z)*-0)+)E*+,2/1/b4HO,41b*+E*C-B/,4/bDb=b+[5[/V
02.N+E0*e(G)R)+**8.01IV0R>BND<?1bB,L1b82)*A/2.b)):0O1bT)<3:)Wb2/))),)7)3.b/-2.,)0***>)/)*)-)2***+*).)-/*/+-32))*))N)
2))*)),)2)*0*EbP)-Fb<02d2b**NJb932.5;b..2.<DC*7,?dEb0bXbG40*)*0)*)F)**412b:0*V*3Cb<0bG5b=/2bJ0bLJ62.1)U)62E+H*>)6b=/
)*)T+))*)102..)*)M)*)./2.T,2eNA/9)Q+EbI)7Z5rObZc/)-3dPbuLbW5v:2cqS-l3elEb.bd:kY/G)2,bE)2.F*.2b:22)/)=-;i8b.dRbO-A*AT
b?,b-/9b4-3/1evZQHbUc3fr9,)/)*)fG7)E+*)6,0hHbo<c+-5+1/2*0cpHeU+i<.?797V*?1c4b0eN2O*dN=b:c:<4<4bK1AcGbI)b;)**)***,)4)
))/)b5),*0)/)D),)-))+/)gD*fH*nB7-)7v4G..e-/)9*/)*)--b2I)c0U+6*2,*g0G9b.-)iXRe.S,)dLG)>0*e8/),)*)7)dQ*8Qb@,2,*p-b8b@
b1dN,)C)*))*))2),)))).),))))))+)*))*))))))))))*))*,)/),),)))2)9-+)-)9b(*f2T,bX47*7)7)M2d:b,E5T,1/*6.cZsY+9+5+e2.4,)7
4,b,02.P0F*4,*61OgH06*5+3+b-)),8*4,2/cS)b[tQ|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6pdp+)FbTc@eHbluPbma6*bma6*#
!C!Other!Cc Cf Cs Co Cn ##!Any!#(xyf4#!ASCII!#(c@#!ASCII_Hex_Digit!#X2/.B.#!White_Space!#1-:)bX)B)drK)bqO3E*-)W)cqX
)#!Uppercase!Upper!Lu #fo88q.Bcpq@B.B.B#!Lowercase!Lower!Ll #d6)7)jI1/*F-bT)b(,cg>,b~XcTn5)5)85e+8q8Bbh6*ub2*e*1c8,+
+qI6pd:)*+)R)1bfpIb2#!Alphabetic!Alpha!L Nl #q-)E:k[6)))*)*))b<3X5)/8bX*/,0,+IWbZ4bX*+:c*)b04+/.b@*7)+,7E+b./****2)2
*E+b.-,***,)F.3+b.0)+)*=*>+,+b./****1*2*F*b.-++)+2)P5Y/)+)+0*3*E+b./)+)+0*3*7)45Y/)+)+2)2*E+b?.)))0:*b12:)bW1)+7)d/;
13)Lc.4))*->b.2,bbP*F*F*F*b6;dHNc54,1e6-b-2*<b>*3+Yb()7b0R*,b+3Z;hXJbd5b(bo.Htx(0JbFf6,-EbLb8))b-)N-D4U[)4M3b-643Ub8
T--)eE0m~W3bkU-bc.+)*-0p,,b5)g1*bA+e[b:U+2b-1)b1[:+b,b46*bP1*).,d)2?,b./****2)2*bH1))*)),)*b[5)+c*:eE/*/E*bF7))c*3b[
6eY5eO.)***++cN/*.,)DZ*2:b;dT0dS0)/bG>)6c:.+))*)+))+)b6-)*),gL,19K/++ky59cjDb-/9bD/mr;)fy1/)9*/)*)-bX)bb/;l=)biXB.B.
B#!ID_Start!IDS!#b5B.BW)2),)-?)G)iR,46-/)))cA-)**,)).))+)))<)bG)cK0d2)N*).Qb;C,,USK*)bW))7*/*2+*)8))FEbM3)@I1*,)->,)
1)+)?A/3-@)/8Rb.b*+):)/278,0***>)/))+,+)8)5*)+6*2)0.,**>)/)*)*)*G,));+81)+)>)/)*)-+):)7*?)30***>)/)*)-+)F*)+7)9)).++
),+*)))*+*+++4>)b(0)+)?)8+)B+)***F),0)+)?)2)-+)F+)*7*91)+)Q*)8)-+0+@.-:+@)1))*/b.X)*4/b.*)))-)@)))2)*1)*-))=,H)b30)L
C-c3S<)8.,,+)+*/+,54)9N))-)*S)g=),*/))),*Q),*I),*/))),*7)b-),*b7M88bJ*.+lX*9)B-b?+3/:5;6:65)+7b(K),)b7bM/Q))-b:2GYF*
-3T,Bb*?1b)bF)bQW90b*F5*2TBLQ+2L*3-S*+Q,).)*+)-dLb4f:*.*N*.*0)))))))G*b))/))++)/+,*.,5-+)/c4)5)85bY),)*2))*..))))))8
*,--,)9QbvCe=.,+*4N))-)*b,/)8?1/)/)/)/)/)/)/)/kF+A1/-*-,bJ,-)bN),-S)bR9HX8jTegPb4og-b7V*f1+82*<W8G*bDO1*b[*bF<9)+),)
?Eb(6Zb2.+))*3D2?AE/WD)8-)22-)Q?+)0<?+)+Z))+**-*)))@+*3/+4.*.*.1/)/)S)6.c3EheT4?,YfmDh**c*N/4--))2)5)-)))*)*)c,Ig[:
b4*b*P4c4-)cGLB.B3bM+.*.*.*+K4)B);)*)7*6Jc;b9b)f/E+YWH5F-N2F*L,0)-Rd*:L,L,P0b(43)7)/)*)3)7)/)*+b(4f[1>20@.)R)1b9.*))
T)*+)*?2?1Gb5;)*2>2B.BNb,.*b4)7,)+)ERE+EK0)DCb*2>2;5:c.b=b+[5[5LND1?eRR.*8.b,E2)0>R:V=C?4b)b-**)5UHABLE)*)0K+)4X6,=)
))K:)A;*b3/))),)7)2/WN0***>)/)*)-+):)4-F2))*))N))A)))Tb):,<+FX<*))dDWQ,LX<)b/S5)b;CM/dETc4b4G0*)*0)*)@7)))bR0*O8)))D
)2P/)=)3V;):b=dSIG1)M9)YFc0/)*)N=)A.)*)H6)?Tf(;7))5)Jc<)bCrNbZc/9dPbuLbU7uH9.AcqS-l3elEFbdVkY/G9bC9F:X8,G=-;i8Ue+b4H
A*ATb?-)b65b4*))6-1evZQHbUc3fr9,)/)*)fG7)E+*)6,0hHbo<c+-5+1/2dz2bI)b;)**)***,)4)))/)b5),*0)/)D),)-))+/)gD*A)A)G)A)G)
A)G)A)G)A)0bf@G..f)b2cRU2/8)g1F:Tj8De<F*)d[G)+)*)/*-1*e8/),)*)7)dQb/b8/)x0,)C)*))*))2),)))).),))))))+)*))*))))))))))
*))*,)/),),)))2)9-+)-)9cz(|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6#!ID_Continue!IDC!ID_Start Mn Mc Nd Pc #dC)nS,cs.1bbD)baA*
cx9-bd{-bN#!Default_Ignorable_Code_Point!#d9)mY)nP)bz>*bb/*bI-bj7-B-Y8cx@)bdr78eG)d,)bC1ba}O,dm?0rbwMcsP#!Emoji!#K).
)-2c/),)ff9)4)e0)>)bN.7*h+*4)d2)A3,+dS)e?*2)1)b.,)-1)*)***),)*))**)+)+*0+-)))-43**))*)):)**:.)))*+*-)**,*3*-**)-*)))
*<*-.),*),)*)*.))*))))).)+).)2*7)*),))),+))3*X+1)6)6)h0*iW+;*[),)xV)4)lE)))cncR)dV)d,*4*6)*2b?B)*?)<)*1=*d:J*c0**)+*
bG*+)f+)b33.)@/**04)*,*),*5**)0*1)-+4+0+*))),).)+).bJXb:-0*,+2+))*+)*2e;4,)f?W)2)dEc05+3+b-)),8*4,2#
!Emoji_Presentation!#fwR*dY,+)*)k)*=*Z4S);)5)0*9*-*0)-)=)/*)),)*)/),*D)K))),+))b1+@)6)qC*[),)coiF)dV)dJ)*2b?B))@)<)*
-)+=*d:I41)b:)>4S,-49+)+b;)))dG*b35,)@:)B*5)bJbIXb:.)++*,+,3*/1e;4,)f?W)2)dEc05+3+b-)),8*4,2#!Emoji_Modifier!#cwb?-#
!Extended_Pictographic!#d5),)ff9)4)e0)>)bN.7*h+*4)d2)A3,+dS)e?*2)1)b.,)-1)*)***),)*))**)+)+*0+-)))-43**))*)):)**:.))
)*+*-)**,*3*-**)-*)))*<*-.),*),)*)*.))*))))).)+).)2*7)*),))),+))3*X+1)6)6)h0*iW+;*[),)xV)4)lE)))cncR)O,bX47*7)6*M2c0
*4*6)*2;b,C72)<)*1),1?.dH*c0**)+*bG*+),-eV)b33.)@/**04)*,*),*5**)0*1)-+4+0+*))),).)+).bJXb:-0*9+)).*5e2N4,b,02.P0F*4
,*61O4W)2)dEbL06cReXtJ#!Regional_Indicator!#cvv2B#!=Latin!=Latn!#b5B.BW)7)-?)G)iIO-eiCN.Y-,-5)b:b5eXh-)5)85cM*.)C)9Q
bx;HudNbZ+bF<7pLS)1),nbR/u2B.Bbk-.)R)1bfjQG..#!=Greek!=Grek!#qX,)+*,)),))))+)))<)b368edR-Z-,-bH)g0>*.*N*.*0)))))))G*
b))7)6*.);*+)1fK)wuF)ocJbC9)befSb:#!=Cyrillic!=Cyrl!#tLcE*d5dyP3d,)b@)cuOHtw(bTol**bhcHb2I)#!=Arabic!=Arab!#~D-).)6)
+)H)23B)c,)JbDXeHJ-b?)EbjwXjB*cPH8c0-)cGcpOGb7.01I.bgrT,)C)*))*))2),)))).),))))))+)*))*))))))))))*))*,)/),),)))2)9-+
)-)9b(*#!=Hebrew!=Hebr!#|=b+0C,.bkgXB)-)))*)*)2#!=Devanagari!=Deva!#bo8bE,7*B{eHHsv42#!=Thai!#ciYb.-D#!=Han!=Hani!#
hsXB)bM4e.W)))A16,sDegPb4nnLos0h**c*tg0*4/xt-|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6#!=Hiragana!=Hira!#h|EbJ.+cc|=fC:)E+ks=
)#!=Katakana!=Kana!#h~=bN*+eH8e(W)bLbdoF2)U}}*,)/)*))fC+Z)6,#!=Hangul!=Hang!#cxLeXe}F*eYbRc1Gb5Gtp5Em;heT4?,Ygp0G+.*
.*.*+#`;
