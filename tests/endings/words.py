"""What each word for an ending means beside each result, written apart from the C table."""

RESULTS = {"1-0": "first", "0-1": "second", "1/2-1/2": "draw", "*": None}

# For each word, its ending after 1-0, 0-1, a draw, *, and no result. A dash is a conflict, and an
# equals sign repeats the ending before it. In all but capitals, _ is a space.
EXPECTED = {
    "lichess": """
        checkmate = - - =: mate; resignation = - - =: resign; - - stalemate - =: stalemate;
        timelimit = = - =: outoftime Out_of_Time;
        - - draw - =: draw; other = = - =: variantEnd;
        - - - unfinished =: created started; - - - abandoned =: aborted;
        abandoned = = - =: timeout; other = - - =: cheat; abandoned = - - =: noStart;
        win = draw unfinished other: unknownFinish; - - other - =: insufficientMaterialClaim""",
    "lichess-pgn": """
        timelimit = = - =: Time_forfeit; win = draw - other: Normal; abandoned = - = =: Abandoned;
        - - - unfinished =: Unterminated; other = - - =: Rules_infraction;
        - - other - =: Insufficient_material; win = draw unfinished other: Unknown""",
    "pgn": """
        timelimit = = - =: time_forfeit; win = draw - other: normal; abandoned = = = =: abandoned;
        other = = = =: rules_infraction death emergency; abandoned = = - =: stalled_connection;
        other = = - =: adjudication GUI_adjudication; unfinished = - = =: unterminated;
        illegalmove = - - =: illegal_move; checkmate = - - =: checkmate;
        checkmate - - - =: White_mates; - checkmate - - =: Black_mates;
        - - stalemate - =: stalemate;
        - - repetition - =: 3-fold_rep 3-fold_repetition threefold_repetition fivefold_repetition;
        - - movelimit - =: 50-move_rule 50_move_rule 50_moves_rule fifty-move_rule fifty_move_rule
            fifty_moves_rule 75-move_rule;
        - - insufficient - =: insufficient_material insufficient_mating_material;
        other = - - =: TCEC_win_rule TCEC_resign_rule; - - other - =: TCEC_draw_rule;
        other = = - =: TB_position SyzygyTB""",
    "chess.com": """
        win - - - =: win; - win - - =: lose; - checkmate - - =: checkmated;
        - resignation - - =: resigned; - timelimit - - =: timeout; - abandoned - - =: abandoned;
        - other - - =: kingofthehill threecheck bughousepartnerlose; - - agreement - =: agreed;
        - - repetition - =: repetition; - - stalemate - =: stalemate; - - movelimit - =: 50move;
        - - insufficient - =: insufficient; - - timelimit - =: timevsinsufficient""",
    "chess.com-pgn": """
        checkmate = - - =: @_won_by_checkmate by_checkmate @_a_gagné_par_échec_et_mat por_jaque_mate
            @_ha_ganado_por_jaque_mate Victoria_de_@_por_jaque_mate @_gewinnt_durch_Schachmatt
            @_venceu_por_xeque-mate @_поставил_мат;
        resignation = - - =: @_won_by_resignation @_a_gagné_par_abandon @_ha_ganado_por_abandono
            Victoria_de_@_por_abandono @_ganó_por_abandono @_venceu_por_desistência;
        timelimit = - - =: @_won_on_time @_a_gagné_au_temps @_ha_ganado_por_tiempo
            Victoria_de_@_por_tiempo;
        abandoned = - - =: @_won_-_game_abandoned; - - movelimit - =: Game_drawn_by_50-move_rule;
        - - agreement - =: Game_drawn_by_agreement Partida_en_tablas_por_mutuo_acuerdo;
        - - repetition - =: Game_drawn_by_repetition; - - stalemate - =: Game_drawn_by_stalemate;
        - - insufficient - =: Game_drawn_by_insufficient_material
            Game_drawn_-_insufficient_material;
        - - timelimit - =: Game_drawn_by_timeout_vs_insufficient_material""",
    "python-chess": """
        checkmate = - - =: CHECKMATE; - - stalemate - =: STALEMATE; - - other - =: VARIANT_DRAW;
        - - insufficient - =: INSUFFICIENT_MATERIAL; other = - - =: VARIANT_WIN VARIANT_LOSS;
        - - movelimit - =: FIFTY_MOVES SEVENTYFIVE_MOVES;
        - - repetition - =: THREEFOLD_REPETITION FIVEFOLD_REPETITION""",
    "csa": """
        resignation = - - =: %TORYO; checkmate = - - =: %TSUMI; repetition = = - =: %SENNICHITE;
        timelimit = = - =: %TIME_UP; illegalmove = - - =: %ILLEGAL_MOVE ILLEGAL_MOVE;
        - illegalmove - - =: %+ILLEGAL_ACTION; illegalmove - - - =: %-ILLEGAL_ACTION;
        - - movelimit - =: %MAX_MOVES; - - draw - =: %JISHOGI %HIKIWAKE; other = - - =: %KACHI;
        unfinished = - = =: %CHUDAN; other = = = =: %FUZUMI %MATTA %ERROR""",
    "kif": """
        resignation = - - =: 投了; checkmate = - - =: 詰み 詰; repetition = = - =: 千日手;
        timelimit = = - =: 切れ負け; timelimit = - - =: Time-up 時間切れ; other = = = =: 不詰;
        illegalmove = - - =: 反則勝ち 反則負け 反則手;
        repetition = - - =: 王手連続千日手 連続王手の千日手;
        - - movelimit - =: 最大手数超過; - - draw - =: 持将棋 引き分け 引分け;
        unfinished = - = =: 中断; - - - unfinished =: 封じ手; abandoned = - - =: 不戦勝 不戦敗;
        other = - - =: 入玉勝ち 入玉宣言 勝ち宣言 トライ""",
    "lishogi": """
        checkmate = - - =: mate; resignation = - - =: resign; stalemate = - - =: stalemate;
        timelimit = - - =: outoftime; repetition = - - =: perpetualCheck; check = - - =: check;
        mareking = - - =: royalsLost; bareking = - - =: bareKing; repetition = = - =: repetition;
        illegalmove = - - =: illegalMove; - - draw - =: draw; - - - abandoned =: aborted;
        - - - unfinished =: created started paused; abandoned = = - =: timeout;
        other = - - =: cheat tryRule impasse27; other = = - =: specialVariantEnd;
        abandoned = - - =: noStart; win = draw unfinished other: unknownFinish""",
}


def expected_rows(source):
    for group in EXPECTED[source].split(";"):
        marks, words = map(str.split, group.split(":"))
        endings, last = [], None
        for mark in marks:
            last = last if mark in "-=" else mark
            endings.append(None if mark == "-" else last)
        for word in words:
            yield word.replace("_", "_" if word.isupper() else " ").replace("@", "Ann"), endings
