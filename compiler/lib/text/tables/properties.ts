// Written by scripts/unicode-tables.ts from Unicode 17.0. Do not edit.

export const NAME_PROPERTIES = `
!%Cased_Letter!%LC!%Lu %Ll %Lt ##!%Connector_Punctuation!%Pc!#bS)fgW*;)bgm6*@+eG)#!%Decimal_Number!%Nd!%digit!#X2ba6
2cF2dR2hX2c62c62c62c62c62c62c62c62c62bT2c62b:2f:2b:2bfR2N2fP2c@2d22.2dB2bJ2cF2.2ws62n*2N2dR2>2bJ2hR2nt*2|22blZ2.2p82
c@2b02cP2f:2gF2c62h22bZ2.<b@2i.2bZ2mN2bJ2eN2b:2b*2gV2ky.2bp*2bJ2cF2k62ptZ2bx8ZbpD2i.2jJ2eO2q=2dbB2#
!%Letter!%L!%LC %Lm %Lo ##!%Letter_Number!%Nl!#dwV+bv;K*,cl:)A16+to32oyHb)iT)0)cF-fi:c/mlQ+#!%Lowercase_Letter!%Ll!#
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
7)/)*beC[c=>bz6HoaXHb/AqsFBB/):BBB,)))/)3BBBBBBBBBBBBBBBBBDDA).BA).BA).BA).BA).))bf@2)<..bt+J#
!%Modifier_Letter!%Lm!#n4:,46-/)))cE)-)j2)e>)d0*f1*,)G)1)+)d,)d3)xP)c?)kU)bdN)c+)lO)iX.d:b35)JMn5)5)85b}?*eI)dK)j))S
--)bU*bQ+sgV)y*.f2)c2)D*c91bD)?)c(,+*j))>)cI)c,)=*b[,1)nxJ)U*biP.)R)1|?)H)gE)co3)mv*,jP+P*kF5b4*))6*kp(,)/)*h|5b2dU/
s-)k3)l7)#!%Nonspacing_Mark!%Mn!#oPc0f7-f-U)))*)*))b<3X=8)bY/*.**),K)FCbO3b.11)@,)1)+)-S+b/1R@)Hb+))),0,)+/2*E)b.),,
0)<*B)**b-),*,**++)F*+)3*b-),-)*,)<*>.))b.)*)),0)/*3*F)b1)4)Z)+)b+))+-+),/*3*E)b.)*).)-*<*D*b-*,,0)<*E)b<)/+))bN)*/4
0bV)*13/b=*C)))))b+6)-)*-3)L1)bZ,).)***A*,+8,5)**.)7)nC+s2+E*F*F*b4*)/0)*31)U+))c5*J)c6+,*1).+e3**)b.))/))))*0.2*)X6
)G*4<,X))-))-)P14*H,**)+b,))*+))+b.0**cX+)5)/,).)+*dRb4nT5,)+4b~*+cM)bTHkJ,c+*tk,),2H*bD*f4)+),)A*-)cW*B:5)N0A3V+X)*
,**O)b7.****4)0)W)[))+**-*))R*0)eF)*),)m~T)o1888sM)e:)cU-bc.+)*-,P+,)d1*l),b5-g-*bA.b:3Y,c;)b*7Q)**2+Y,**/)b1+L-)0b2
)4*b(12,*)bS+*))*.)*)d))+0=*b-*+)M/+-b:.5)))))6*bI0*+))?)bH.)),*)*eF,.*)*C*bI0*))*c*)))*.))bY)))*,)-e[1)*eX*)),)cP,*
*,)H2P.*,0)1.*+V5)*dR))+))dU/).))bF>*/)*)*c:.+))*)/))b<*+)))gK*3*b(--)))?)dmU).7hk@4++bs(-b//u0)b3,bE)mrL*daAV*?k@+9
0*/F,cT+bi+b+,Z0)6)>-)7{0/)9*/)*)-bX)d,/h3)b1,jP,eV*eK)*)/*-)j./c-/q}a=eH#!%Other_Letter!%Lo!#d6)7)eX),,e(*pVC,,UH)2
K*)bW))@*2+*)8))FEbM3)@I=>RA/3-@)/8Qb/b*+):)/287,0***>)/))+,+)8)5*)+6*2)0.,**>)/)*)*)*G,));+81)+)>)/)*)-+):)7*?)30**
*>)/)*)-+)F*)+7)9)).++),+*)))*+*+++4>)b(0)+)?)8+)B+)***F),0)+)?)2)-+)F+)*7*91)+)Q*)8)-+0+@.-:+@)1))*/b.X)*4.b/*)))-)
@)))2)*1)*-?,H)b30)LC-c3S<)8.,,+)+*/+,54)c1g9),*/))),*Q),*I),*/))),*7)b-),*b7M8c1lX*9)B-b?.0/:5;6:65)+7b(P)b7K)b)/-*
J))-b:2GYF*-3T,Bb*?1b)d<W90b*F5*2TBLQ+2Fc1,).)*+)uR,b}Wb,@?1/)/)/)/)/)/)/)/kG)b)),bJ0))bN,)-S)bR9HX8jTegPb4no-)v[b7P
0f0,82*b6)Yb:d5)b[)+/)+),)?Eb(6Zb2.+))*3D2?AE/WU-*12-)Q?+)0<8).+)+Z))+**-*)))@*+3/)6.*.*.1/)/cQKEheT4?,YfmDh**c*b7))
2)5)-)))*)*)c,Ig[:b4*b*P4c4-)cGc)2)U*G+.*.*.*+K4)B);)*)7*6Jc;hAE+YWH5<)0.N2F*L,0c@bBbVP0b(bPb(4f[1>20cX.*))T)*+)*?2?
1Gb5;)*2>2B.BNb,.*b4)7,)+)ERE+EK0)DCb*2>2;5:c.b=dCLN,))fTR.*8+)*b,E2)0>R:V=C?4b)b-**)5UHABLE)*)0K+)4X6,=)))K:)A;*b3/
))),)7)2/WN0***>)/)*)-+):)4-F2))*))N))A)))Tb):,<+FX<*))dDWQ,LX<)b/S5)b;CM/dETe+0*)*0)*)@7)))bR0*O8)))D)2P/)=)3V;):b=
dSIG1)M9)YFc0/)*)N=)A.)*)H6)?Q)*f(;7))5)Jc<)bCrNe>dPbuLbU7uH9.AcqS-l3elEFbdVkY/G9bC9F:X[=-;i;PhQb?-)d;evZQHbUc3frIfG
7)E+*)6,0hHbo<c+-5+1/2ftD)jIUI)g1F:Tj8Ce=F*)d[G)+)*)/*-1)e9/),)*)7)dQzO,)C)*))*))2),)))).),))))))+)*))*))))))))))*))
*,)/),),)))2)9-+)-)9cz(|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6#!%Spacing_Mark!%Mc!#bo;)b+)*+0,)*Z*b.+.***2)S)b.+b6)b.+0))*
b)*b.))).***2)bZ*)*++)+2)Q+b1,b1*b.))-**)*1*D)6*b.+-+)+2)R*b?+.0:*g:*b3)d7*,).)**A*2+*/=**.*)2+bbT)F)cA)/0)*gJ,*+,*)
.e8*b.)))1))*0.cQ)X)-))-)*b1)F),**)b0)*+))+*X00*d7)=)deF*tuC**)bL*Z8cN*W)X*,**+c.***@)U)))c-)**-)eE*)*)*))qmK)))c?)U
+,*c3)@*b/)X+1*5)bQ++*))d6+G*b.*),***+1)2*bH+/)*)),)*))bY+0*+)c*+.)),*)eE+.,*)c1+0*))c-))*.)b[))*,)f)+1)eO.)*,)*)))
cN+0,,)bH)E*b2)dU)+)))dS)6)c*)/)*)e--,*))gN*4)X*0*))ky@+cjHb+c(*p~O*..#!%Titlecase_Letter!%Lt!#iM)*)*)N)ezI000004)7)
W)#!%Uppercase_Letter!%Lu!#b5BbY?)/I)))))))))))))))))))))))))))))))))))))))))))))))))))))))*)))))))))))))))*))))))))
))))))))))))))))))))))))))))))))))))))*))))+*)))*)+*,)*)++*)*)))))*))*))*)+)))*+)/)*)*)*)))))))))))))))*))))))))))))
)))))*)*))+))))))))))))))))))))))))))))))))))))))))))))))))))))))))))/*)**)),))))))))fE)))+)0).))+)))*)9)1K)*++)))))
))))))))))))))))))-)*))**[X)))))))))))))))))))))))))))))))))1))))))))))))))))))))))))))))))))))))))))))))))))))))))*
))))))))))))*)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))*NbzEN))
-)nVbJbm3).S*+g0))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))))))))))))))))))))))))))))))1))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))))))))))))100.20000.3)))))))00b<,4,4,4-3,f*),)++*+*)+-.)))))),*,2*-)b1)bvHXX))+*)))))),))*)0+))
))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))0))),)t|1)))))))))))
))))))))))))))))))))))))))))))))));)))))))))))))))))))))))))))cG)))))))))))))+))))))))))))))))))))))))))))))))))))))
)))))))))))))))))))))))2))))*)))))))),)))*)))+))))))))))))))))))))-)-))))))))))))))),)))*))))))))))))))))@)oj/BxAPcH
Ld(3)7)/)*be*[d)>bz6HoaXHb4AqsGBBBBBB))**)***,)0BBB*),*0)/C*),)-))+/CBBBBBBBBBBBFAIAIAIAIAI)cyMJ#
!ID_Continue!IDC!IDS %Mn %Mc %Nd %Pc #dC)nS)cs11y[*gC)baA*cx9)bd{1)#!ID_Start!IDS!%L %Nl #eaM*bm1)=)ce()lW*#`;

export const OTHER_PROPERTIES = `
!%Close_Punctuation!%Pe!#Q)[)G)cmE)))bg6)brE)b+)7)m2)))F)uV)))))))))))))bD)H)))))))))hP)))))))))))))))))))))b4)))I)
u=)))))))T)))))))i4)))))))))+)))))))**bdtR)e1)E)))))))))))))))+)9)))))d6)[)G)*)*)#!%Control!%Cc!%cntrl!#(HbSI#
!%Currency_Symbol!%Sc!#L)c=,y1)c;)jF*jF*/)eM)f+)l1)br7)bn0JwgV)oc3)c,)cZ)e3*+*fh:,bcaF)brL)#!%Dash_Punctuation!%Pd!#
U){<)[)ck1)tQ)bjE.ciY)*)G*,)D)iF);)c/)bdw(*M)2)d5)ckP)g.)#!%Enclosing_Mark!%Me!#w8*dt8)ba.,)+v|?+#
!%Final_Punctuation!%Pf!#dG)fe=)+)D)chT))),)*)7)+)#!%Format!%Cf!#d9){2.>)dL)Y)h<*bD)coK)bj8-B-Y-)2bgpK)eQ+cwA)7)fy28
wl<,dm?0rbwN)FbT#!%Initial_Punctuation!%Pi!#d7)feL)***)A)chT))),)*)7)+)#!%Line_Separator!%Zl!#fi8)#
!%Mark!%M!%Combining_Mark!%Mn %Mc %Me ##!%Math_Symbol!%Sm!#S)8+b1)))U),)M)G)oN)k/+ej/)5)O+5+cK)O-.)b8--*,)*)*)/)G**)
))Gf0H*bN)FAP.j))1)b*0c/)g@-*G28eXcC>b3,H*eZX=*.bed8)pT))+d0)8+b1)))cC).,ch-*bbw()bi@)A)G)A)G)A)G)A)G)A)dy,*bsF1#
!%Modifier_Symbol!%Sk!#bR)))b;).),)+)k),46-/)))9c5)6*yJ)dy4))+3+5+5+5*cvP*tmS?1*b[*sP)6*nf29r/)))d.)bkbK-#
!%Number!%N!%Nd %Nl %No ##!%Open_Punctuation!%Ps!#P)Z)G)cmF)))bg6)bqN)+)N)b+)7)m2)))F)uV)))))))))))))bD)H)))))))))hP
)))))))))))))))))))))b4)))I)u=)))))))A):)))))))i4)))))))))+)))))))*)bdtU)e/)E)))))))))))))))+)9)))))d6)Z)G)+)*)#
!%Other!%C!Any %L %M %N %P %S %Z ##!%Other_Number!%No!#d>*-)*+bp9.h4.c8+cE/e1/91i92uM<vW2j4)bc=)+..2dR8Q)nZb0bB>m.F
{I)wD,cJ2F0)7H2O7ti0.or5Ub5,9*gECL,zH0A/O1b?->.d,**8*Vb41b(*F+b?-c(0@0Q/g:.gPGd*2R,c0/cF<h7<zY*i61qO;q;=mlR/p:?qn-<4
<c,AdoV1rUb/)+),b@U)7sB5#!%Other_Punctuation!%Po!#I+)+*))))*2*+*C)b8)-)6*/)nB)0)iZ.Q)b*)*)*)T*<*)*5))+b>,bZ)S6eA+b*7
G)f)*2)cL)c8)c9)hB)4)h+)bN)2*d47))c0)b>-,*c/.d7)lP1oU)c<+b;*d)+)+M.),g)*e0*c@/).d,*2/D+c<,b/-b2*b403)q**0001*,*++3))
)2cc*,)*c0)cO*,+*)*1)*))**2-)2*,)))5*+i4+b-)dI)tb.*f1+bW)2)c3.h8,bJ*P+))Y*W)bU58*c<,c>*8*eQ)no</*)>)<**,++),/+.))*cU
+)+*))))*2*+*C)L)**hV+mT)X)hZ)o7)dS)G)f41N)c0/b6/bM,pO)cD-T,dI/c-*),c>,X*bC,,)5))+bL.c+)fN*)*c2-2*))c()eR?c)+D5b@)cB
+eT)f,+c[)bP0bG+)-bQ2e/)bS-R*m=*b>5d;)vT-b{D*jrW*cE)b5-0)kH+fK,g7)mrP)e|3-b{;)qF*#!%Other_Symbol!%So!#d2)*),)))sQ)f.
*c?*dZ)2);*eO)jW)h1)cB.))cD)d[)Q)hC+7))+*.<)))))cE0).)*-,dQ*o@2nW)nV)d)JgQ211|/*),)*2))*..)))))),)3*6))*))b.*1-*,)*)
*)/)G**)))Gf00,<*/*bE)FAP.b<>3bEbB>dC)1)b*0c/)ePTTb4eXjTX=*.O*cJe=.gU*VB)bM4e.B8,)5*4)=*.*g@*,2HN1)8G3F0)7H2O7g0egP
b4og0b+qI,2*))l)+nk18h)8b4*b*0U+j8)+),*5*g)1b-9*+)5+)WUbbV*l;)tT0bl:)bm50,9mkJ,-)nk>)cpOeH2++i<.?78bTc4b0eN2O*b0-+>*
/F,b1=b6+)dFbKwYjTb+,Z0)6)*bd<)bzX)cA)nUT,bX47*7)7)M?d-b,E5T,1/*6.cZeS-o)+9+5+e2.4,)74,b,02.P0F*4,*b2gH06*5+3+b-)),8
*4,2/cS)bP2)#!%Paragraph_Separator!%Zp!#fi9)#!%Private_Use!%Co!#bgwPed,ttiPbma6*bma6#
!%Punctuation!%P!%punct!%Pc %Pd %Ps %Pe %Pi %Pf %Po ##!%Separator!%Z!%Zs %Zl %Zp ##!%Space_Separator!%Zs!#H)c?)drK)
bqO3L)W)cqX)#!%Surrogate!%Cs!#bfn<bj<#!%Symbol!%S!%Sm %Sc %Sk %So ##!%Unassigned!%Cn!%C %Cc %Cf %Cs %Co ##!ASCII!#(
c@#!ASCII_Hex_Digit!AHex!#X2/.B.#!Alphabetic!Alpha!%L %Nl %Mc #q-)E5l,6)))*)*))b<3X5)/8)bY/,,**,)K)F8bZ3bY*+1)+),c*)
b04+/.;b+).04+2*E)b3,E*E*b2*,***,)F*+)3*b2-)*A*>+,)b1)),9)3*F)b1)b3)+)b-+-+)+0*3*E)b1).)-)=*D*b3,E*E)bD+))bN)*/:)bW)
*.)*8)c0*Y6),13)Lc0,)-.*A*,+8,5)**.)7)bbP*))D+E*F*b7/0)dJ*J)c6+,*1)e<**)b.))/+)*0.*b>*3+Y,Z-))-)))b/*H,*+)*b.*+))-b,
0*)d6)=)e3Jbd5b(bo.HkN*tm40J*gR)0)A*d*)b-)N-D3))T+[,***)L)b7.****4)0)W)[))+**-)U*eO)*)+)m~U)bl+-bc.+)*-,p0,b5)g1*bA+
f()b*6U*3*Y,3)b1+L-).bA*b(1))6)bS+**)).)*)d))+.?*b2)4)c-.6)c(0+*c..)),*eI,.*F*bI0*)*)c*)))*/bZ)))*,),f(1e[+cV,**M2R,
*,:.*+V5dU))+))dU/).bH>*/)*)*c:.+))*)+))+)b<*+)gM*3*b(--*ky44+*cjD)b3,mt7)dm6*..clI/)9*/)*)-bX)bb/)*)/*-)l=)biXB.B.
B#!Any!#(xyf4#!Assigned!Any %Cn ##!Bidi_Control!Bidi_C!#ba,)ehM*B-b+,#!Bidi_Mirrored!Bidi_M!#P*:)))D)))E)))U)7)cl:,
bg5*br8*2*b**6*d=)dL,+.+)+*+,),)))),1-)):-,1*)))0)H*,-)1**;-*1-**,@*80,<*/*uU6b>)*,)*)+-,-++6hO>*.)60)/.+),-)**-,))+
**2.**4;),*)))*)),-*.+@*3*,,)***,S*0)P-)))+--+,)+-))eX)jW,+*)*6**2S0i32*0bdz9.-*d.*:)))D)))E))))*)*bfkO)b-)b-)b-)b-
)#!Case_Ignorable!CI!%Mn %Me %Cf %Lm %Sk #O).)3)c<)nS)j+)cT)eiK*2)*)bgmC)b2)*)d=).)3)#!Cased!Upper Lower %Lt ##
!Changes_When_Casefolded!CWCF!CWL #dA)Q)c))b))iM)c<)5*+*A*+)hM)cj<bJ*.blV1k1*e<000002+*)2+*)R+*)w{HbDna0/4-#
!Changes_When_Casemapped!CWCM!CWL CWU #iM)*)*)N)ezI000004)7)W)#!Changes_When_Lowercased!CWL!Upper #iM)*)*)N)j3+eq;00
0004)7)W)f)),)++*+*)+-.)+)+***))2*-)clk2BBBBBB))**)***,)0BBB*),*0)/C*),)-))+/CBBBBBBBBBBBFAIAIAIAIAI)ef)B.B.B#
!Changes_When_NFKC_Casefolded!CWKCF!CWCF #d,)/)))*)))*+++)+c4)4)cE)*)*)N)dH1G.*-bO*)*2)L)-)+)-*))b>+E)kI)bL,o/0c<*))
bG)*)J+*)eU*nY)c?)P*V)b*)1),),),)4)1))-/)9)1),),),)4)g2)bV*bb/*bI-z0+)3):)D5)JMi9)))))))))))))b3-3++)1++)1+5*)8))-)4
++.+*)*,)))0+5)/;*C)53)bK,)+)3)**-*+))+)+*)+)/).,-.8881)d.*)*eP*fYbJBCz5)b[+bY)h[*eI)fS)bG)4e.R)b)))+bT**)bS)YbR+6bT
G)P0W)h<sy4*e*)c@,+*qJ,1)mvZf2*)))*2))))**+b8*c*b7))@)-)))*)*)c,Ig[:b4*b*P5+B>=*4);),,+)))cG*))HBcD+.*.*.*++/)/)1bh,
-)R)1~uE,ctNLvH/60b4.l+bI)b;)**)***,)4)))/)b5),*0)/)D),)-))+/)gD*fH*Zbk8b2cgR,)C)*))*))2),)))).),))))))+)*))*)))))))
)))*))*,)/),),)))2)9-+)-)9l03-G)HB+K)c/+5T,1/*br:2blkNk>pnc:csP#!Changes_When_Titlecased!CWT!CWU #iL*)*)*M*cn1S*+clD
000004)7)W)#!Changes_When_Uppercased!CWU!Lower #d6)7)c=)bH)D*6)+).)*)*)N)V):.C)*)))*+*),)-*))**)/)*))*+.-))*/*B/*F-
cU)cA)gS)O)b{;)b~/c9)+)8)Ye4*))e@000004)7)W)c4)5)85c-)+*+)C),),)**0,byW)*)*/bZ)t~3*cR*b21=).)A)b5,++pQK)/)6pd:)*+)R)
1bdq/BB/):BBB,)))/)3BBBBBBBBBBBBBBBBBDDA).BA).BA).BA).BA).))bf@2)<..f)b2#!Dash!%Pd #fj/)O)7)hB)#
!Default_Ignorable_Code_Point!DI!#d9)mY)nP)bz>*bb/*bI-bj7-B-Y8cx@)bdr78eG)d,)bC1ba}O,dm?0rbwMcsP#!Deprecated!Dep!#g9
)z=)bo;)))bk1*bn1.n=*tml2)#!Diacritic!Dia!#bR)))b;).),)**jKd+)0-.9*,)1*eU-e))b+U)))*)*))cC0,*cF*,*++b7CbO3b.3J*c>0Q2
8Db1)8)+,D)b>)8)c.)8)c.)8)W+b0)8)/)c7)c.)8)c.)8)c-*8)c<)c/)4.))c+)5-b?*C))))),*b6+)*b2)c0))*P*,-A/))2*nE+s4*F)cT31)
gK+fH)<0*)X7*3+7*4b<)7)N1b**b.)3*b6*b4.bFA,).)*+Zb3XL-4M3iE))+3+5+5+5*cdL+g-)jN.c),bS)ti2)4*))D*bF*6JbZ+bZ).*4)M)cW)
C:b-,L)bS)4)L)cU+b5,[)bX-1+c@*m~T)oQ8f2)))W)U*b7)oL)wO.)R)1m5+,)d1*k[.N)B-hH)*+b:3Y,dL)Q)b<*c8*b2)b@)1+c(*d>*bD*8)@/
+-bM+)*5*bS)+)c;*eS*c>)c6*c3)f1*eZ*,)d()bG):)bE)i-)eZ))*bE)b5)gW*?)dn(7hkQ)bs(-b//kT*kB9bD*kp*,)/)*fcIV*?k@++.00*/F,
cl>b2dN/h3)b1,oN*o0/c-+)+#!Emoji!EPres #K).)-2c/),)ff9)4)e0)>)bN.7*h9)d2)E+)*-+dS)e?*2)1)b.*+-1)*).),)*))**)+)+*0+-)
))D**))*)):)*);)),)))*+).)0*>).)))))=).**)*+0)-***))*))))).)+)9*7)*)C*b0)hN*iW+z<)4)lE)))cnjR*4*cB)b()eA)*11)b:)@*)+
**S,-4;)))))b;)))dG)b?*L**/5)*,*)<)*)0*1)-+4+0+*))),).)+).)e())+8.+).)*)#!Emoji_Component!EComp!#K).)-2fgK)e-)bgiS)
bka>BjO-}(,qzf8bT#!Emoji_Modifier!EMod!#cwb?-#!Emoji_Modifier_Base!EBase!#ghI)e3)8,cpqW)b0+*)*+c5**3=;+),+)+/)))@)dU
*,)=),*d:++-bG)8+1)3)l+)*)00.)12*+b,)b1*)*))9+)5e=+R1#!Emoji_Presentation!EPres!#fwR*dY,+)*)k)*=*Z4S);)5)0*9*-*0)-)=
)/*)),)*)/),*D)K))),+))b1+@)6)qC*[),)coiF)dV)dJ)*2b?B))@)<)*-)+=*d:I41)b:)>4S,-49+)+b;)))dG*b35,)@:)B*5)bJbIXb:.)++*
,+,3*/1e;4,)f?W)2)dEc05+3+b-)),8*4,2#!Extended_Pictographic!ExtPict!#d5),)ff9)4)e0)>)bN.7*h+*4)d2)A3,+dS)e?*2)1)b.,)
-1)*)***),)*))**)+)+*0+-)))-43**))*)):)**:.)))*+*-)**,*3*-**)-*)))*<*-.),*),)*)*.))*))))).)+).)2*7)*),))),+))3*X+1)6
)6)h0*iW+;*[),)xV)4)lE)))cncR)O,bX47*7)6*M2c0*4*6)*2;b,C72)<)*1),1?.dH*c0**)+*bG*+),-eV)b33.)@/**04)*,*),*5**)0*1)-+
4+0+*))),).)+).bJXb:-0*9+)).*5e2N4,b,02.P0F*4,*61O4W)2)dEbL06cReXtJ#!Extender!Ext!#dC)k8*qV)iA)m.)cI)bM)o@)c?)bpG)b,
)lO)hJ)b8)dg1)S-b[*bQ+sgV)~:)sB)>)cI)c,)=*nzW)bjL*}C)C),)xC)fI)c4*jF+xK)q()mv,*wL*))6*srL*x-)q<+#
!Grapheme_Base!Gr_Base!Any %C Gr_Ext #fhP)C*tm{FbT#!Grapheme_Extend!Gr_Ext!%Mn %Me #brZ)@)gV)@)bZ)@)e@))),*)*1*b[)@)
c7)7)bp9)F)tL)-)))-*bY)b;*u0)ct=*t{;)c,)ocM*c~4)c4)f,)6)1)bT)1)*))+-)e8)4)eI)f*)m1)4)~G)nh2*p~O*..rbxAbT#
!Hex_Digit!Hex!#X2/.B.blxM2/.B.#!IDS_Binary_Operator!IDSB!#h{(**2jE)#!IDS_Trinary_Operator!IDST!#h{**#
!Ideographic!Ideo!#h{>*A16+sEegPb4nnLos0h**c*tg2)5-1evZQHbUc3fyMhHmt0|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6#
!Join_Control!Join_C!#fhP*#!Logical_Order_Exception!LOE!#ck0-c;-bxT+*)xxN**))*#!Lowercase!Lower!%Ll #d6)7)jI1/*F-bT)
b()cgA)b~[b35)JMn5)5)85e+8q8Bbh6*ub2*e*)c@,+*qJ,1)pd:)*+)R)1bfpIb2#!Math!%Sm #bR)qY+*)B***es@)C+3)H,@*6*b55,)+*,-:),
)*2))+-.)+***)+).+,--b?-*,)*)*)))-**,*,:**)))/)).*fF,d4*))@)9)iE*41---***+-6)))*.@*b-)))E,1*gF*G2hO>b3,H*bezG))),)e+
)))be|=bI)b;)**)***,)4)))/)b5),*0)/)D),)-))+/)gD*A)A)G)A)G)A)G)A)G)A)0*Zds8,)C)*))*))2),)))).),))))))+)*))*)))))))))
)*))*,)/),),)))2)9-+)-)9#!Noncharacter_Code_Point!NChar!#bltDHk.*bma6*bma6*bma6*bma6*bma6*bma6*bma6*bma6*bma6*bma6*
bma6*bma6*bma6*bma6*bma6*bma6*#!Pattern_Syntax!Pat_Syn!#I72/B,))B,J/)))*)))*,),)+)?)G)fd,@07*;)2fUnTd,m.FvPjTc@h=+,A
7)bdtA*f)*#!Pattern_White_Space!Pat_WS!#1-:)bX)ff4*@*#!Quotation_Mark!QMark!#J),)cC)7)fe<0A*cj+)iQ,5+bdyQ,dI),)bN*#
!Radical!#hsXB)bM4e.#!Regional_Indicator!RI!#cvv2B#!Sentence_Terminal!STerm!#I)4)8){))cS+d@)S+eN)b1)))+*fI*bdX*p2),*
oU)dR*d)*U)-)g**gR,d.*2***E+dG*b5*rX)?*1+cc?+fV)5)>*i5)tfX)f2*e;)+)h:*bJ*bS)cX*cS+cP*eQ)no>)**b/)+*d5)4)8)b5)bxX*yE-
T,dI*c5,c?+cA*.)8*bL*)*c,)fN*c5*h1*-7c)*eQ+jY)))eS*bK*i,*n8*b>*mk)*cE)b5*3)kI*fL)my.)e|4)#!Soft_Dotted!SD!#c)*dP)f=)
F)b()<)g0)bV)))ed5)[)5)+)cD)d))i-)e.*bz.)cjpI*Z*Z*Z*Z*Z*Z*Z*Z*Z*Z*Z*Z*blZ)fU*B)#!Terminal_Punctuation!Term!STerm #T)
5*q*)0)k[)b<)6)e?0))eC)b+.*))+I)~?*d8),.v2)),r8+e@)+)O))**)q<)e7+c}I)2))*i9)tfX)f2)e>+nT)f;)nuP***dB)5*b<)uR)X)w6)dS
)iX.b8.bM,x(-j@)k2)4*gX*xW*i()U)bj:-ls<)qE)rv;))*#!Unified_Ideograph!UIdeo!#iq(egPb4nnLox:*)))*2))))**+bm~*|lDHcy6*
dv**exM7lZc{Rde[-fn6#!Uppercase!Upper!%Lu #fo88q.Bcpq@B.B.B#!Variation_Selector!VS!#d};+))bhw(8sgs@eH#
!White_Space!WSpace!space!#1-:)bX)B)drK)bqO3E*-)W)cqX)#!XID_Continue!XIDC!IDC #r.)hm0*bdn-.hR*c4)))))))))))))))#
!XID_Start!XIDS!IDS #r.)bwP)c?)fqW*bdn-.hR*c4)))))))))))))))fC*#!=Adlam!=Adlm!#cuh<b@,2,*#ba/)H)ei6)ciI)#!=Ahom!#
bpxDC*7,?##!=Anatolian_Hieroglyphs!=Hluw!#bxf,l3##!=Arabic!=Arab!#~D-).)6)+)H)23B)c,)JbDXeHJ-b?)EbjwXjB*cPH8c0-)cG
cpOGb7.01I.bgrT,)C)*))*))2),)))).),))))))+)*))*))))))))))*))*,)/),),)))2)9-+)-)9b(*#~P)6)+)H)23B)eh:)ciI)bd~(*|LD#
!=Armenian!=Armn!#zEN*Z*+bkiK-#oX)#!=Avestan!=Avst!#bny@b*+/#dC)hnT*#!=Balinese!=Bali!#emXbA)Z##!=Bamum!=Bamu!#|k8bL
bbu8kY##!=Bassa_Vah!=Bass!#b~q0F*.##!=Batak!=Batk!#eqHb(0,##!=Bengali!=Beng!#bqP,)0***>)/))+,*1***,0),*)-*A#n@)bc<*9
*dfF)))**))0)0)*),)*+w~-)#!=Beria_Erfe!=Berf!#caeXA*A##!=Bhaiksuki!=Bhks!#bqs01)U)62E##!=Bopomofo!=Bopo!#o:*hqYSc0H#
nK))+5)hm7+,2)52,*).)dO)bduI*f>-#!=Brahmi!=Brah!#bot,bB,L1)##!=Braille!=Brai!#gqXeX##!=Buginese!=Bugi!#ei(D**#|z[)#
!=Buhid!=Buhd!#dy@<#dy5*#!=Canadian_Aboriginal!=Cans!#di@m8kPb:bmiR8##!=Carian!=Cari!#bmn4Y#dC)ffN)*)ci+)#
!=Caucasian_Albanian!=Aghb!#bmzTb(3)#oT)T)T)#!=Chakma!=Cakm!#boy(b)):#bsN2bb,2#!=Cham!#|{Xb+16*2*,##
!=Cherokee!=Cher!#dgHbJ*.yzFbD#oP+)).*>*3*#!=Chorasmian!=Chrs!#borDD##!=Common!=Zyyy!#(b5B.BW)7)-?)G)iIO--*<c4)1).))
)m5).)6)+)H)d()jX)cA*xU)hQ,fF)~3+b;*dW*))xI)5)/,).)+*)oU4*bK)3+3)79Jb2N)+*.)C)9Q+,mR>3=rTeXm,*cJjTbRhN=)))A70,,bO*+)
bN*cS8HN1)Xb4GbEW)bLd4egPb4os0JbZ+d12eL)d,)hG)6*nmR*e(2>K);),cS))HB.B32)U*b4/)/2-eZ+,U+1bD5[Ue<CbanX,cpHeU+i<.?79bS
c4b0eN2O*b2+90*/F,b1e-<4<4bK1AcGbI)b;)**)***,)4)))/)b5),*0)/)D),)-))+/)gD*fH*ZdkIb8b@b1nFT,bX47*7)7)M2d:b,B)*5T,1/*6
.cZsY+9+5+e2.4,)74,b,02.P0F*4,*61OgH06*5+3+b-)),8*4,2/cS)b[qyxB)FbT#dC)jX)2))+))1)))cZ)mO)6)+)H)p?*bh9)~3+b;*dW*))xI
)5)/,).)+*)pP)G)2)*)chE)@*2),)))i48)+*))2)58.)),,bO*+)bN*cS8HN1)XPb,Y74[)bLA2-bTGs{10fL2eL)d,)nuN*f)*f>-2)U*gP+,U+1
i)CbanX,dvX:fbZ*#!=Coptic!=Copt!=Qaac!#t.6gtLc4-/#dC)l4)+*))c,*g~U)be|DD#!=Cuneiform!=Xsux!#brhTrNbZc/)-3dP##
!=Cypriot!=Cprt!#bnjL.*))T)*+)*)#bmf4+,U+1#!=Cypro_Minoan!=Cpmn!#bty@bW#bmf4*#!=Cyrillic!=Cyrl!#tLcE*d5dyP3d,)b@)cuO
Htw(bTol**bhcHb2I)#n@)b7+))))))*)-)h/*ef5)cu2)#!=Deseret!=Dsrt!#bmu(bD##!=Devanagari!=Deva!#bo8bE,7*B{eHHsv42#n@)bc<
*9*dfFO)*tB)wfS2#!=Dives_Akuru!=Diak!#bqd</*)*0)*)F)**412##!=Dogra!=Dogr!#bp}@b0#bq44{bD2#!=Duployan!=Dupl!#cmzTc+-5
+1/2*,#dC)l;*))@*hc/)cfl7,#!=Egyptian_Hieroglyphs!=Egyp!#bt{Hv:2cqS##!=Elbasan!=Elba!#bmyXP#dC)l9)#!=Elymaic!=Elym!#
bos@?##!=Ethiopic!=Ethi!#c}Hb=),*/))),*Q),*I),*/))),*7)b-),*b7*H+BehB?1/)/)/)/)/)/)/)/uq*.*.*.1/)/bv~-/),)*)7#p*)#
!=Garay!=Gara!#bofDN+E0*#~P)6)+)#!=Georgian!=Geor!#cvTN))-)*S),b{XS*+cu(N))-)#dC)xM)b{9)cpJ)ci.)#
!=Glagolitic!=Glag!#hgHbTcloH/)9*/)*)-#dC)l7)))h:)*)eY)b{9)cpJ)ci@)tvG)#!=Gothic!=Goth!#bmq(C#dC)l8**)P)#
!=Grantha!=Gran!#bpdT,)0***>)/)*)-*1***+*).)-/*/+-#bpU*9*m86cx())*F++*tB)bjwR)cbX*))#!=Greek!=Grek!#qX,)+*,)),))))+)
))<)b368edR-Z-,-bH)g0>*.*N*.*0)))))))G*b))7)6*.);*+)1fK)wuF)ocJbC9)befSb:#dC)l4**)))))2)V)*)V)ej?*mS)#
!=Gujarati!=Gujr!#bvM+)1)+)>)/)*)-*2)+)+*)7,*4//#bpU*9*{bN2#!=Gunjala_Gondi!=Gong!#bqyX.)*)M)*)./2#dC)bmL*#
!=Gurmukhi!=Guru!#bt5+).,**>)/)*)*)**))-,**++)/,))/9#bpU*9*{bN2#!=Gurung_Khema!=Gukh!#b||Tb.#bq5)#!=Han!=Hani!#hsXB)
bM4e.W)))A16,sDegPb4nnLos0h**c*tg0*4/xt-|lDHcy6*dv**exM7lZbr>k>}Zde[-fn6#dC)hw@8)+*))2)52,*).),,dG)cT8HN1)XPb,Y74[)
bLA2-bTGs{10ojA*f>-bexF:fbZ*#!=Hangul!=Hang!#cxLeXe}F*eYbRc1Gb5Gtp5Em;heT4?,Ygp0G+.*.*.*+#h{9+,2)58).)dO)bduI*f>-#
!=Hanifi_Rohingya!=Rohg!#boe8P02#~P)6)+)H)cS)#!=Hanunoo!=Hano!#dxT=#dy5*#!=Hatran!=Hatr!#bno(;)*--##!=Hebrew!=Hebr!#
|=b+0C,.bkgXB)-)))*)*)2#oW*#!=Hiragana!=Hira!#h|EbJ.+cc|=fC:)E+ks=)#h{9+,2)58.)),*bO,+)bN*bduH*f>-2)U*#
!=Imperial_Aramaic!=Armi!#bnkX>)1##!=Inherited!=Zinh!=Qaai!#oPc0f9*iL3B)o0,cz?V*4j8+)5)/,).)+*dRb4k,*dNIcoY,c+*bdv18
86sO)e:)cuB)bay<V*?k@+90*/F,rb{JeH#oP7)*))7+/*)*8)*):)-),5f9*iL3B)o0*dfY+)5)/,).)+*dR*b*)))oE)coY,c+*bep1)cuB)#
!=Inscriptional_Pahlavi!=Phli!#bn{8;-0##!=Inscriptional_Parthian!=Prti!#bnzL>*0##!=Javanese!=Java!#|y@bB*2,*#|z[)#
!=Kaithi!=Kthi!#bovDb72)#bq62gaY)uaF2#!=Kannada!=Knda!#cbD5)+)?)2)-*1)+),/*-+),*2)+#bpU*9*dfF))*.)?)))wz?.#
!=Katakana!=Kana!#h~=bN*+eH8e(W)bLbdoF2)U}}*,)/)*))fC+Z)6,#oU)E)hkU+,2)58.)),*bO,+)bN*bduH*f>-2)U*#!=Kawi!#brcX9)Q+
E##!=Kayah_Li!=Kali!#|w(V))#|wV)#!=Kharoshthi!=Khar!#bntD,)*-0)+)E*+,2/1##!=Khitan_Small_Script!=Kits!#cal0)en?j*Q
)##!=Khmer!=Khmr!#dzLbR*2.2j:H##!=Khojki!=Khoj!#bo}X:)W#bxJ2zy02#!=Khudawadi!=Sind!#bpc8b/-2#bq4*{bN2#
!=Kirat_Rai!=Krai!#b~}0b.##!=Lao!=Laoo!#cl=*)))-)@)))?*-)))/)2*,##!=Latin!=Latn!#b5B.BW)7)-?)G)iIO-eiCN.Y-,-5)b:b5eX
h-)5)85cM*.)C)9Qbx;HudNbZ+bF<7pLS)1),nbR/u2B.Bbk-.)R)1bfjQG..#dC)jX)2))+))1)))N7)*))7+/*)*N)-),5f9*xF*bhL)cdX)kV)dL)
ceN)tz40kF)#!=Lepcha!=Lepc!#erTb,+7++##!=Limbu!=Limb!#ed,G)4,4,)+4#bq5)#!=Linear_A!=Lina!#bm~Tf[1>20#bmf;U#
!=Linear_B!=Linb!#bma84)B);)*)7*6Jc;#bmf4+,U+1#!=Lisu!#|b<Xue()#n@)8)hmL*#!=Lycian!=Lyci!#bmmHE#fj6)#
!=Lydian!=Lydi!#bnp4B-)#dC)hnU)#!=Mahajani!=Mahj!#bozDO#dC)bmL4{bD2#!=Makasar!=Maka!#brc8A##!=Malayalam!=Mlym!#ce(5)
+)[)+).,8*B#bpU*9*dfP)?)wzA+#!=Mandaic!=Mand!#bkHD*)#baP)#!=Manichaean!=Mani!#bnx4O,4#baP)#!=Marchen!=Marc!#bqu8H*>)
6##!=Masaram_Gondi!=Gonm!#bqx,/)*)T+))*)102#bq4*#!=Medefaidrin!=Medf!#cad,bO##!=Meetei_Mayek!=Mtei!#}b4?dUV*2##
!=Mende_Kikakui!=Mend!#cuc@dQ*8##!=Meroitic_Cursive!=Merc!#bnrL@,<*V##!=Meroitic_Hieroglyphs!=Mero!#bnr,H#fj9)#
!=Miao!=Plrd!#cagPb?,b-/9##!=Modi!#bpsHb932#|s(2#!=Mongolian!=Mong!#d}0**))<.bM/Sblt)5#d}2*))bk1)crU*-,#
!=Mro!=Mroo!#b~n<G)2,*##!=Multani!=Mult!#bpb</))),)7)3#bv22#!=Myanmar!=Mymr!#csPd,ze@GbUHrx4<#|wV)#
!=Nabataean!=Nbat!#bnm0G01##!=Nag_Mundari!=Nagm!#ctqPR##!=Nandinagari!=Nand!#bqg@0*V*3#bpU):*r42csI)0)/)wz9.#
!=New_Tai_Lue!=Talu!#efDT,B.3+*##!=Newa!#bpiPbP)-#bpU*dg*))*1).)))))#!=Nko!=Nkoo!#bi0b/*+#~P)6)+)bkqF*#
!=Nushu!=Nshu!#cal-)kwNhH##!=Nyiakeng_Puachue_Hmong!=Hmnp!#cs}(U+6*2,*##!=Ogham!=Ogam!#duPE##!=Ol_Chiki!=Olck!#et<
X##!=Ol_Onal!=Onao!#ctvLS,)#bq4*#!=Old_Hungarian!=Hung!#bobT[5[/.#fj6)*)ci+)7)#!=Old_Italic!=Ital!#bmp,L1+##
!=Old_North_Arabian!=Narb!#bnw(H##!=Old_Permic!=Perm!#bmqHS#dC)l4)-+2)h+)#!=Old_Persian!=Xpeo!#bms0L,6##
!=Old_Sogdian!=Sogo!#boo0P##!=Old_South_Arabian!=Sarb!#bnv<H##!=Old_Turkic!=Orkh!#bn~<b=#fj6)ci-)#
!=Old_Uyghur!=Ougr!#boq8B#baP)bmx=)#!=Oriya!=Orya!#by1+)0***>)/)*)-*1***+/+,*)-*:#bpU*9*dfP)?)#!=Osage!=Osge!#bmx<L,
L#oQ)*).)b@)#!=Osmanya!=Osma!#bmw@F*2##!=Pahawh_Hmong!=Hmng!#b~r,b:22)/)=-;##!=Palmyrene!=Palm!#bnlDH##
!=Pau_Cin_Hau!=Pauc!#bqm(b-##!=Phags_Pa!=Phag!#|s8b,#d}2*))bk1)crV)#!=Phoenician!=Phnx!#bnoHD+)##
!=Psalter_Pahlavi!=Phlp!#bn{X:/,4/#baP)#!=Rejang!=Rjng!#|wXL3)##!=Runic!=Runr!#dv<b?+3#dwS+#!=Samaritan!=Samr!#bj<V*
7#hr=)#!=Saurashtra!=Saur!#|tDb:04##!=Sharada!=Shrd!#bo{@bTbqP0#bpU)dg-)))***)1)*)wzF.*)#!=Shavian!=Shaw!#bmvDX#dC)#
!=Siddham!=Sidd!#bpq0b**N##!=Sidetic!=Sidt!#bnpTB##!=SignWriting!=Sgnw!#crnLmD7-)7##!=Sinhala!=Sinh!#cgA+):+@)1))*/+
),.)))0.2*+bmtH<#bq4*dg4)#!=Sogdian!=Sogd!#bop,R#baP)#!=Sora_Sompeng!=Sora!#box,A/2##!=Soyombo!=Soyo!#bqjTbG##
!=Sundanese!=Sund!#ep<b4eX0##!=Sunuwar!=Sunu!#bqqXJ62#oP*))1)*)D)+)#!=Syloti_Nagri!=Sylo!#|r,U#bq4*c@2#
!=Syriac!=Syrc!#be@6)b0*+f43#oS***))@+/*)*o*)6**)H)23B)dzS)))#!=Tagalog!=Tglg!#dx4>1)#dy5*#!=Tagbanwa!=Tagb!#dz,5)+)
*#dy5*#!=Tai_Le!=Tale!#eeHF*-#oP*-*+)ce[2#!=Tai_Tham!=Lana!#eiHb3)E*3.2.6##!=Tai_Viet!=Tavt!#|~<b7@-##
!=Tai_Yo!=Tayo!#ct{8G)>0*##!=Takri!=Takr!#bpv,b..2#bq4*{bN2#!=Tamil!=Taml!#b{J*).++),+*)))*+*+++4,-++),*).)6=bphIZ5
)#bpU*9*dfP)w~L)rm-)))b+*#!=Tangsa!=Tnsa!#b~o8bC)2##!=Tangut!=Tang!#cal,)GemXjTGbUc3#h{(8jC)#!=Telugu!=Telu!#b~,5)+)
?)8*1)+),/*)+)**,*2/1#bpU*9*dfK*))))?)#!=Thaana!=Thaa!#bgXZ#~P)6**)b42bksH)2)#!=Thai!#ciYb.-D#n@)B)S)U)#
!=Tibetan!=Tibt!#cnTb<)L,O)L)7)/,*#h{@,#!=Tifinagh!=Tfng!#hm@b,/*6)#oR)))),A)#!=Tirhuta!=Tirh!#bpl4b<02#bpU*9*dfK)4)
7)wzA2#!=Todhri!=Todr!#bm}Hb(#oQ)*)*)1)))b>)#!=Tolong_Siki!=Tols!#bq{@T,2##!=Toto!#ctfLG#n@)#!=Tulu_Tigalari!=Tutg!#
bpg82))*))N)2))*)),)2)*0*#cdB2csR)))wz?.dG)#!=Ugaritic!=Ugar!#bmrDF))##!=Unknown!=Zzzz!#r,*.,/)))<)hI)N*Z*+)b+0C,.3
f2)b0*bY6b/*Y*7)D*))3-J-eE)0***>)/))+,*1***,0),*)-*A*+).,**>)/)*)*)**))-,**++)/,))/92+)1)+)>)/)*)-*2)+)+*)7,*4//)+)0
***>)/)*)-*1***+/+,*)-*:2*).++),+*)))*+*+++4,-++),*).)6=-5)+)?)8*1)+),/*)+)**,*2/>)+)?)2)-*1)+),/*-+),*2)+45)+)[)+).
,8*B)+):+@)1))*/+),.)))0.2*+4b.,EM*)))-)@)))?*-)))/)2*,Hb<)L,O)L)7)5MdR))-)*h5),*/))),*Q),*I),*/))),*7)b-),*b7*H+B.
bJ*.*mU+bM/>1@1<45)+)*4bR*2.2.B.bM/S-b:2G)4,4,)+R*-3T,B.3+b2*b5)E*3.2.6*V*4<bA)d20b0+7+b2-S*30S-k6*.*N*.*0)))))))G*
b))7)6*.);*+)1)bY)4*C)5+J6I7cL,mR>3=beT*h:-U))-)*b,/*6@1/)/)/)/)/)/)/)/)c>JB)bM4e.BbD)bJ*b[-S)bR)bJ1X)sx9+b+1gL<dD0
e5<b0+2.b,0b:04.c43F+bB)3,I)b+16*2*b[@D2.*.*.1/)/)b0,c>*2.heT4?,YfmDh**c*N/4--B)-)))*)*)mBHR.[);),,-)cG*))dJ+.*.*.*+
+/)/2-*4)B);)*)7*6Jc;-+,U+bL)5+)WVcBE+Y7D,L1F-S-F)M,6Rd**2.L,L,P0b(34)7)/)*)3)7)/)*+b(4f[1>20@.)R)1b9.*))T)*+)*?)b<0
1X;)*-I+C-CNb,,<*Z)*-0)+)E*+,2/1/b4HO,41b*+E*C-B/,4/bDb=b+[5[/V02.N+E0*e(G)R)+**8.01IV0R>BND<?1bB,L1b82)*A/2.b)):0O1
bT)<3:)Wb2/))),)7)3.b/-2.,)0***>)/)*)-)2***+*).)-/*/+-32))*))N)2))*)),)2)*0*EbP)-Fb<02d2b**NJb932.5;b..2.<DC*7,?dEb0
bXbG40*)*0)*)F)**412b:0*V*3Cb<0bG5b=/2bJ0bLJ62.1)U)62E+H*>)6b=/)*)T+))*)102..)*)M)*)./2.T,2eNA/9)Q+EbI)7Z5rObZc/)-3
dPbuLbW5v:2cqS-l3elEb.bd:kY/G)2,bE)2.F*.2b:22)/)=-;i8b.dRbO-A*ATb?,b-/9b4-3/1evZQHbUc3fr9,)/)*)fG7)E+*)6,0hHbo<c+-5+
1/2*0cpHeU+i<.?797V*?1c4b0eN2O*dN=b:c:<4<4bK1AcGbI)b;)**)***,)4)))/)b5),*0)/)D),)-))+/)gD*fH*nB7-)7v4G..e-/)9*/)*)--
b2I)c0U+6*2,*g0G9b.-)iXRe.S,)dLG)>0*e8/),)*)7)dQ*8Qb@,2,*p-b8b@b1dN,)C)*))*))2),)))).),))))))+)*))*))))))))))*))*,)/
),),)))2)9-+)-)9b(*f2T,bX47*7)7)M2d:b,E5T,1/*6.cZsY+9+5+e2.4,)74,b,02.P0F*4,*61OgH06*5+3+b-)),8*4,2/cS)b[tQ|lDHcy6*
dv**exM7lZbr>k>}Zde[-fn6pdp+)FbTc@eHefv<##!=Vai!=Vaii!#|c8fP##!=Vithkuqi!=Vith!#bm|,3)7)/)*)3)7)/)*##
!=Wancho!=Wcho!#ctgHb.-)##!=Warang_Citi!=Wara!#bqbDbG4)##!=Yezidi!=Yezi!#bolLR)+**#~P)6)+)b42#!=Yi!=Yiii!#{hLw=+b+#
h{9*-2*0e7)bd{--#!=Zanabazar_Square!=Zanb!#bqi8b<##`;

export const STRING_PROPERTIES = `
!*Basic_Emoji!EPres #cvv2B#*d[d5-ff:5e1?bO)))))8)h:d3F))*).))dTe@)32b/),))))2+/-+*)+,,)1)).*E)+*)*;+<*)))**),/1)?/**
>/)++))1.)+)*+**/,:)8+D)b1hO)iX))z=5lF*cnjS)5)cCb)eB+))))))))2b;A)*))+)T))).)))))))))))<**b<*dHb@)M)+))))))6+)))+=+1
)2.))5))1))+*-/,/e)*))9))))),/+)bluO#!*Emoji_Keycap_Sequence!##+4K/.))))))))))bluO)flW#!*RGI_Emoji_Flag_Sequence!##*
)cvv29cvv4))))*+)**))))*)**)cvv3=cvv2)*))))))*)))*)))*)*)*)cvv4=cvv2*)*)))*)))))))+)))))*)cvv5/cvv6*+)**3*)cvv61cvv2
***)2)))*)cvv7.cvv:))**+*)cvv8;cvv2)*)))))+))*)))))***)cvv9.cvv<*),*)*)cvv:3cvv4))/)))*)))*)cvv;,cvv60*)*)cvv<3cvv6*
)),)**-*)*)cvv=3cvv2)).*/))))+*)cvv>?cvv2*)))))+)))))))))))))))*)cvv?4cvv2**))*++)*+-*)cvv@)cvv>*)cvvA6cvv2,)))+))),
))+**)cvvB)cvv2*)cvvC-cvv62,***)cvvD=cvv2))))*))))))))+))**))*)cvvE9cvv2*)*))*)))))+**)+*)cvvF/cvv2..)-.)*)cvvG/cvv2
****-/*)cvvH*cvv75*)cvvI)cvv<*)cvvJ*cvv67*)cvvK+cvv242#!*RGI_Emoji_Modifier_Sequence!##*cEghIe49)))cpqXb1))++))c6)+)
)))))))))>)))*))))))))))))),-))*))0*AdV)->-)d;)),))))bH9))24l,+1)))))))/2)))))))))+))b-b2)*)*:))*))))))))))))e>))S))
))))))-cwb?))))#!*RGI_Emoji_Tag_Sequence!##/)cwb8)tsg7)tsg2)tsg5)tsg>)tsg7)tsgO/)cwb8)tsg7)tsg2)tsgC)tsg3)tsgD)tsgO/
)cwb8)tsg7)tsg2)tsgG)tsg<)tsgC)tsgO#!*RGI_Emoji_ZWJ_Sequence!##,)gl/)bluO)fhQ)cweM-,glUcpsJ)i1.bluObkkL)))))fhQ*gi8*
)bluO,)gnX)bluO)fhQ*cwh1{4+)cv|X)fhQ)cwuS+)cv}+)fhQ)cwuQ,+cwa;oCp4)fhQ+gi8*gO)bluO,Tcwa<.d0)))*,2),)iF)),*)bI9)m)7*)
)+))c:)<*-*))))))))))fhQ*gi8*)bluO-)cwb7)bluO)fhQ)gk7)bluO,)cwb7)bluO)fhQ)cv{P,)cwb8)fhQ)ghL)bluO+)cwbL)fhQ)hc3+)
cwbY)fhQ)cw~N+)cwc6)fhQ*hc3cpeZ,)cwcK)fhQ)gn8)bluO-)cwcQ)bluO)fhQ)cwkX)bluO,+cwdD){H)fhQ+gjY)c2)bluO+*cwdD))fhQ?cv|R
b)1?9,b7*c9)bH)c+-gD:p9))))1)+)cwm6)fhQ)cweP+)cwm=)fhQ)cweS,)cwm>)fhQ)cv|?)bluO,)cwmJ)fhQ*fp8))bluO+)cxa1)fhQ@cv|Rb)
1079,b7*dZ)c+-gD:p9))))1)=d*-+cwa;oCp4-cwb?)))))fhQ+gi8*gO)bluO-Rcwa<.d0)))*,2),)iF)),*)bI9)m)7*))+))c:)<*-*)))))))-
cwb?)))))fhQ*gi8*)bluO-)cxfM)cwb?)fhQ)cxfN,cwb@)))-)cxfM)cwb@)fhQ)cxfN,cwb?*))-)cxfM)cwbA)fhQ)cxfN,cwb?)*)-)cxfM)
cwbB)fhQ)cxfN,cwb?))*-)cxfM)cwbC)fhQ)cxfN,cwb?)))-+cwdD){H-cwb?)))))fhQ+gjY)c2)bluO,*cwdD)-cwb?)))))fhQ=cv|Rb)1?9,b7
*dZ)c+-gD:p9))))1),)cxa1-cwb?)))))fhQ?cv|Rb)1079,b7*dZ)c+-gD:p9))))1)d?.)cwdD)fhQ)gnX)bluO)fhQ)cwdD-*cwdD))fhQ)cwdB)
fhQ)cwdB-)cwdD)fhQ+cwdC)))fhQ*cwdB).+cwdD){H)fhQ+cw~C5))fhQ)gp-)bluO0)cwdD-cwb?)))))fhQ)gnX)bluO)fhQ)cwdD-cwb?))))/)
cwdD)cwb?)fhQ+cwc@y5iZ)fhQ)cwdD,cwb@)))/+cwdD){H-cwb?)))))fhQ+cw~C5))fhQ)gp-)bluO/)cwdD)cwb@)fhQ+cwc@y5iZ)fhQ)cwdD,
cwb?*))/)cwdD)cwbA)fhQ+cwc@y5iZ)fhQ)cwdD,cwb?)*)/)cwdD)cwbB)fhQ+cwc@y5iZ)fhQ)cwdD,cwb?))*/)cwdD)cwbC)fhQ+cwc@y5iZ)
fhQ)cwdD,cwb?))).)cwdE)fhQ)gnX)bluO)fhQ*cwdD)-)cwdE)fhQ*cwdC*)fhQ*cwdB)0)cwdE-cwb?)))))fhQ)gnX)bluO)fhQ*cwdD)-cwb?))
))/)cwdE)cwb?)fhQ*cwc@bd3)fhQ)cwdE,cwb@)))/)cwdE)cwb?)fhQ)cw{M)fhQ*cwdD),cwb@)))/)cwdE)cwb@)fhQ*cwc@bd3)fhQ)cwdE,
cwb?*))/)cwdE)cwb@)fhQ)cw{M)fhQ*cwdD),cwb?*))/)cwdE)cwbA)fhQ*cwc@bd3)fhQ)cwdE,cwb?)*)/)cwdE)cwbA)fhQ)cw{M)fhQ*cwdD),
cwb?)*)/)cwdE)cwbB)fhQ*cwc@bd3)fhQ)cwdE,cwb?))*/)cwdE)cwbB)fhQ)cw{M)fhQ*cwdD),cwb?))*/)cwdE)cwbC)fhQ*cwc@bd3)fhQ)
cwdE,cwb?)))/)cwdE)cwbC)fhQ)cw{M)fhQ*cwdD),cwb?)))-)cxa1)fhQ)cw{M)fhQ)cxa1-)cxa1)fhQ*cxa1))fhQ)cxa20)cxa1)cwb?)fhQ)
gnX)bluO)fhQ)cxa1,cwb@)))/)cxa1)cwb?)fhQ*cwc@bd3)fhQ)cxa1,cwb@)))/)cxa1-cwb?)))))fhQ)cw{M)fhQ)cxa1-cwb?))))0)cxa1)
cwb@)fhQ)gnX)bluO)fhQ)cxa1,cwb?*))/)cxa1)cwb@)fhQ*cwc@bd3)fhQ)cxa1,cwb?*))0)cxa1)cwbA)fhQ)gnX)bluO)fhQ)cxa1,cwb?)*)/
)cxa1)cwbA)fhQ*cwc@bd3)fhQ)cxa1,cwb?)*)0)cxa1)cwbB)fhQ)gnX)bluO)fhQ)cxa1,cwb?))*/)cxa1)cwbB)fhQ*cwc@bd3)fhQ)cxa1,
cwb?))*0)cxa1)cwbC)fhQ)gnX)bluO)fhQ)cxa1,cwb?)))/)cxa1)cwbC)fhQ*cwc@bd3)fhQ)cxa1,cwb?)))/+cwa;oCp4)fhQ*gi8*)bluO)fhQ
)gp-)bluO0+cwa;oCp4-cwb?)))))fhQ*gi8*)bluO)fhQ)gp-)bluO/)cwdD)fhQ*cwdD))fhQ)cwdB)fhQ)cwdB/)cwdD)fhQ*cwdD))fhQ)cwdC)
fhQ*cwdB)0)cwdD)fhQ)gnX)bluO)fhQ)cwe3)fhQ)cwdD2)cwdD-cwb?)))))fhQ)gnX)bluO)fhQ)cwe3)fhQ)cwdD-cwb?))))/)cwdE)fhQ)cwdE
)fhQ)cwdB)fhQ)cwdB/)cwdE)fhQ)cwdE)fhQ)cwdC)fhQ*cwdB)0)cwdE)fhQ)gnX)bluO)fhQ)cwe3)fhQ*cwdD)2)cwdE-cwb?)))))fhQ)gnX)
bluO)fhQ)cwe3)fhQ*cwdD)-cwb?))))/)cxa1)fhQ)cxa1)fhQ)cxa2)fhQ)cxa22)cxa1)cwb?)fhQ)gnX)bluO)fhQ)cwe3)fhQ)cxa1,cwb@)))2
)cxa1)cwb@)fhQ)gnX)bluO)fhQ)cwe3)fhQ)cxa1,cwb?*))2)cxa1)cwbA)fhQ)gnX)bluO)fhQ)cwe3)fhQ)cxa1,cwb?)*)2)cxa1)cwbB)fhQ)
gnX)bluO)fhQ)cwe3)fhQ)cxa1,cwb?))*2)cxa1)cwbC)fhQ)gnX)bluO)fhQ)cwe3)fhQ)cxa1,cwb?)))#
!*RGI_Emoji!*Basic_Emoji *Emoji_Keycap_Sequence *RGI_Emoji_Flag_Sequence *RGI_Emoji_Modifier_Sequence *RGI_Emoji_Tag_Sequence *RGI_Emoji_ZWJ_Sequence ###`;
