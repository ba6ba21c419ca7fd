// Written by scripts/unicode-tables.ts from Unicode 17.0. Do not edit.

export const ZONE_ALIASES = `
s4m.7D4.;o7j.mfQ.;lJy.Trd.;154.LkW.;FYm.0Qx.caP.;42v.8LS.;Nhk.ZR9.;Zwd.b6a.mEM.;2mp.DJy.1t7.;zOM.8A9.;oWi.z3r.;NsD.
Ahi.;bxr.oq4.B59.;hMX.4D0.G4S.aNw.O1g.;aoW.tSP.;8b3.Eea.yWT.;TQ2.Ccj.dFv.JGn.;y6d.UFi.wpi.C58.;tA9.4mU.;IwQ.wfC.;
Wxq.EoC.;TTJ.Uue.B9l.;Tki.vDm.;K0k.h2N.;ysk.FYB.;iBq.b4v.xIe.;BMv.4ob.;mmN.yQk.;or7.1kO.;UIh.Zvi.GIQ.ADS.CTV.;QpB.
OHy.bAr.;ZfF.gfC.;uD5.rd5.;Kx4.7uf.ezf.;yxA.srs.189.;6Rh.wC7.fNn.;ifn.hpg.;t0a.sI1.;hVO.eTb.;YAP.GKk.;bVL.DYb.;p6C.
YbI.;Eub.osX.;KpP.RUp.;LKi.UnK.;H8n.e2V.;mAn.Rve.;ayz.y5U.8c3.;T9k.JD2.U8O.w4H.oSt.;UZX.pBx.;1tY.U6V.;QIn.zqq.;MRy.
ZB3.vRH.;lkH.ytS.N1A.;aFd.au3.;W8X.hM8.;TYa.ZYa.;Hra.8wr.;7Fn.4N1.;gsU.B75.;FiR.jQ2.;z8k.UrO.;AwC.bQ2.;1KH.CFt.;5OF.
2Nm.;0cY.SjX.;uGs.h9b.;nS2.pkh.;uFU.zF5.YjR.svo.;HAG.8eV.;a0u.Gq0.;6nA.pmV.;77m.G42.CcR.;LAJ.Wno.;qHI.y7M.;ioo.01R.;
uF6.NlE.;s5w.zpL.JQf.;itQ.jPA.;3A5.29n.;Wed.OES.;TvQ.bYZ.rcZ.xSK.BSx.k2S.fcS.vml.MAd.9VE.hhl.xll.KNs.lI4.QcF.LCG.
Ods.q4B.;VII.qek.ES2.mEd.;XT9.PTY.;Gsi.PXt.wqb.mTf.;BcU.UE2.kkO.;JEz.3ow.;tRW.K84.;xEJ.t0o.wof.cyz.;qsw.Uyn.;Wh2.
A4F.;bua.XiG.;zdI.ICp.yRU.;DWK.7KF.;QCG.XxS.ybE.;hTB.1Re.;`;
