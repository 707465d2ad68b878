facts:
  arrears: {salience: 35, occurrence: {text: "{actor} fell behind with the rent", everyday: true, private: true}}
  ruin: {salience: 60, occurrence: {text: "{actor} went bankrupt", everyday: true, private: true}}
tuning:
  money:
    wage_percent: 20                  # of their role's `means`, for a shift
    least_wage: 35
    sales_percent: 102                # of a wage: what the shift brings its employer from outside the town
    stock_percent: 80                 # of a price, that goes out of the town for stock
    rent: 21                          # a day for each adult, in a home of ordinary wealth
    upkeep_percent: 90                # of rent, that goes out of the town
    owns_from_wealth: 200             # the wealth of a home whose people pay no rent
    pension: 30                       # a day, for adults whose role has no work
    dole: 14                          # and for those who have lost theirs
    tax_above: 250
    tax_percent: 5                    # a day, of what is over that
    ruin_below: -400                  # where debts are written off
    debtor_percent: 6                 # of adults, who begin in debt
